TITLE:
  - "Glass beads settle in a silo, a gate slides away, and they run out at the rate of Beverloo's law."
PARTICLE DYNAMIC:
  MAXTIME: 1.2
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/DEM:
  INITIAL_RADIUS: UniformRadiusDistribution
  MIN_RADIUS: 1.8e-3
  MAX_RADIUS: 2.2e-3
  NORMAL_STIFF: 1000  # sluice cannot choose it where walls move
  COEFF_RESTITUTION: 0.5
  FRICT_COEFF_TANG: 0.2
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 2.0e-3, INITDENSITY: 2500}
PARTICLE WALLS:
  # The funnel's opening has a diameter of 1, so SCALE sets it.
  - STL: {NAME: funnel, FILE: data/funnel.stl, SCALE: 0.032}
  - STL: {NAME: silo, FILE: data/tube.stl, SCALE: 0.1}
  - BOX: {NAME: gate, LOWER: [-0.025, -0.025, 0], UPPER: [0.025, 0.025, 0],
          MOTION: {SHIFT: ["heaviside(t - 0.35) * (t - 0.35) * 2", 0, 0]}}
PARTICLE GEOMETRY:
  - CYLINDER: {FROM: [0, 0, 0.02], TO: [0, 0, 0.25], RADIUS: 0.05, SOLID_FRACTION: 0.28}
PROBES:
  - TOTALS: {NAME: content, LOWER: [-1, -1, 0], INTERVAL: 0.01}
  - TOTALS: {NAME: core, LOWER: [-0.025, -0.025, 0.03], UPPER: [0.025, 0.025, 0.08], INTERVAL: 0.01}
  - FORCE: {NAME: funnel, PART: funnel, INTERVAL: 0.01}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 0.8], LOWER: [-0.06, 0, -0.03], UPPER: [0.06, 0.06, 0.2]}
