TITLE: "A laser of 100 W melts a track into grains of steel. They cast shadows on a plate of finite elements, which draws their heat."
PARTICLE DYNAMIC:
  MAXTIME: 2.0e-4
  PHASE_TO_MATERIAL_ID: {phase1: 1}  # no shape is molten yet
FUNCT1:
  - SYMBOLIC_FUNCTION_OF_SPACE_TIME: "2 * 100 / (pi * 5e-5^2) * exp(-2 * ((x - 4e-5 - 0.8 * t)^2 + y^2) / 5e-5^2)"
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 4.0e-6
  HEATSOURCE_FUNCT: 1
  HEATSOURCE_DIRECTION: [0, 0, -1]
  WALL_ABSORPTIVITY: 0.3
  PHASECHANGEDEFINITION: rigidphase phase1 temperature 1700
  LATENT_HEAT: 2.7e5
  MELTING_RANGE: 50
  SURFACETENSIONCOEFFICIENT: 1.8
  STATICCONTACTANGLE: 60
  SURFACE_EMISSIVITY: 0.3
  AMBIENT_TEMPERATURE: 500
  ABSOLUTE_ZERO: 0
  VAPOR_RECOIL: false
  VAPOR_RECOIL_BOILINGTEMPERATURE: 3000
  VAPOR_RECOIL_PFAC: 5.4e4
  VAPOR_RECOIL_TFAC: 5.0e4
  VAPOR_HEATLOSS_LATENTHEAT: 6.0e6
  VAPOR_HEATLOSS_PFAC: 1.52
  VAPOR_HEATLOSS_TFAC: 1.0e-3
THERMAL DYNAMIC: {INITIAL_TEMPERATURE: 500}
MATERIALS:
  - MAT: 1  # the melt
    MAT_ParticleSPHFluid: {INITDENSITY: 7430, DYNAMIC_VISCOSITY: 6.0e-3, THERMALCAPACITY: 800, THERMALCONDUCTIVITY: 30,
                           THERMALABSORPTIVITY: 0.3}
  - MAT: 2  # the powder
    MAT_ParticleSPHBoundary: {INITDENSITY: 7430, INITTEMPERATURE: 500, THERMALCAPACITY: 650, THERMALCONDUCTIVITY: 25,
                              THERMALABSORPTIVITY: 0.3}
  - {MAT: 3, MAT_Fourier: {CONDUCT: 25, CAPA: 4.8e6}}
THERMO DOMAIN:
  bottom_corner_point: [-4.0e-5, -1.0e-4, -6.0e-5]
  top_corner_point: [2.8e-4, 1.0e-4, 0]
  subdivisions: [16, 10, 6]
  elements: {THERMO: {MAT: 3}}
DESIGN SURFACE PARTICLE WALL: [{NODE_SET_NAME: z+}]
PARTICLE GEOMETRY:
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [40e-6, -35e-6, 17e-6], RADIUS: 19e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [80e-6, -35e-6, 15e-6], RADIUS: 17e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [120e-6, -35e-6, 14e-6], RADIUS: 16e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [160e-6, -35e-6, 18e-6], RADIUS: 20e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [200e-6, -35e-6, 19e-6], RADIUS: 21e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [20e-6, 0, 19e-6], RADIUS: 21e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [60e-6, 0, 17e-6], RADIUS: 19e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [100e-6, 0, 15e-6], RADIUS: 17e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [140e-6, 0, 14e-6], RADIUS: 16e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [180e-6, 0, 18e-6], RADIUS: 20e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [220e-6, 0, 19e-6], RADIUS: 21e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [40e-6, 35e-6, 18e-6], RADIUS: 20e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [80e-6, 35e-6, 19e-6], RADIUS: 21e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [120e-6, 35e-6, 17e-6], RADIUS: 19e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [160e-6, 35e-6, 15e-6], RADIUS: 17e-6}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [200e-6, 35e-6, 14e-6], RADIUS: 16e-6}
PROBES:
  - TOTALS: {NAME: melt, PHASE: phase1, INTERVAL: 4.0e-6}
  - THERMAL: {NAME: plate, NODE_SET_NAME: z+, OP: max, QUANTITIES: temp, INTERVAL: 4.0e-6}
PICTURES:
  - {NAME: temperature, FIELD: temperature, RANGE: [500, 3500], VIEW: [0.2, -1, 1], UP: [0, 0, 1]}
