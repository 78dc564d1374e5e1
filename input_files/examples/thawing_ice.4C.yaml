TITLE:
  - "A block of ice thaws in a small oven of 600 W. Water absorbs far more than ice, so the first puddles run away."
  - "It has no weight here, so that the melt stays where it is and the step is long."
PARTICLE DYNAMIC:
  MAXTIME: 40
  PHASE_TO_MATERIAL_ID: {phase1: 1}  # no shape is molten yet
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.003
  PHASECHANGEDEFINITION: rigidphase phase1 temperature 0
  LATENT_HEAT: 3.34e5
  SURFACE_HEAT_TRANSFER: 10
  AMBIENT_TEMPERATURE: 20
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid: {INITDENSITY: 950, DYNAMIC_VISCOSITY: 1.0e-3, THERMALCAPACITY: 4180, THERMALCONDUCTIVITY: 0.6}
  - MAT: 2
    MAT_ParticleSPHBoundary: {INITDENSITY: 950, INITTEMPERATURE: -2, THERMALCAPACITY: 2100, THERMALCONDUCTIVITY: 2.2}
  - {MAT: 3, MAT_Dielectric: {PERMITTIVITY: 78, LOSS_FACTOR: 11}}
  - {MAT: 4, MAT_Dielectric: {PERMITTIVITY: 4, LOSS_FACTOR: 0.5}}  # with some brine, as in frozen food
PARTICLE GEOMETRY:
  - BOX: {MAT: 2, PHASE: rigidphase, LOWER: [0, -0.024, 0.018], UPPER: [0.048, 0.024, 0.048]}
MAXWELL DYNAMIC:
  LOWER: [-0.08, -0.08, 0]
  UPPER: [0.08, 0.08, 0.112]
  METAL: [x, y, z]
  FREQUENCY: 2.45e9
  SPACING: 0.0016  # Far too coarse for more than a picture, but quick on a CPU. On a GPU, leave it out.
MAXWELL SOURCES:
  - TE10: {SIDE: x-, LOWER: [-0.08, -0.0432, 0.056], UPPER: [-0.08, 0.0432, 0.0992], POWER: 600}
MAXWELL HEATING:
  LOADS: [{PHASE: phase1, MEDIUM: 3}, {PHASE: rigidphase, MEDIUM: 4}]
  CHANGE: 0.4  # The same holds for this.
PROBES:
  - EM_POWER: {NAME: power}
  - TOTALS: {NAME: water, PHASE: phase1, INTERVAL: 1}
  - TOTALS: {NAME: ice, PHASE: rigidphase, INTERVAL: 1}
PICTURES:
  - {NAME: melt, FIELD: melt_fraction, RANGE: [0, 1], LOWER: [-0.006, 0, 0.012], UPPER: [0.054, 0.03, 0.054], WALLS: Hidden}
