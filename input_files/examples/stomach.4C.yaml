TITLE:
  - "Rings of muscle run down the wall of a stomach. They knead a meal that thins with shear, and pump it out through the pylorus."
  - "Acid dissolves the solid bits. Waves, diffusion and digestion are far quicker than in life, so that seconds show them."
  - "It is meant for a GPU, on which it takes a minute or two."
PARTICLE DYNAMIC:
  MAXTIME: 4
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  RIGID_BODY_MOTION: true
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.004
  PHASECHANGETYPE: OneWayScalarBelowToAbovePhaseChange
  PHASECHANGEDEFINITION: rigidphase phase1 sugar 0.5
STRUCTURAL DYNAMIC: {M_DAMP: 20}
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITDENSITY: 1000
      CARREAU: {ZERO_SHEAR_VISCOSITY: 1, INFINITE_SHEAR_VISCOSITY: 0.01, TIME_CONSTANT: 1, INDEX: 0.5}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ElastHyper: {MATIDS: [4, 5, 6], DENS: 1100}}
  - {MAT: 4, ELAST_CoupNeoHooke: {YOUNG: 4.0e4, NUE: 0.4}}
  - {MAT: 5, ELAST_CoupAnisoExpo: {K1: 2.0e4, K2: 1, FIBER_FUNCT: 1}}
  - MAT: 6
    ELAST_AnisoActiveStress_Evolution:
      {SIGMA: 8.0e4, MAX_ACTIVATION: 6, MIN_ACTIVATION: -12, SOURCE_ACTIVATION: 2, FIBER_FUNCT: 1}
SPECIES:
  - NAME: acid  # it starts in the upper half
    phase1: {DIFFUSIVITY: 5.0e-6, INITIAL: "x < -0.02"}
    rigidphase: {DIFFUSIVITY: 1.0e-5}
  - {NAME: starch, phase1: {}, rigidphase: {INITIAL: 1}}
  - {NAME: sugar, phase1: {DIFFUSIVITY: 5.0e-6}, rigidphase: {}}
REACTIONS:
  - {EQUATION: starch + acid -> sugar + acid, ARRHENIUS: {FACTOR: 1}}
STRUCTURE GEOMETRY:
  FILE: data/stomach.inp
  ELEMENT_BLOCKS: [{NAME: wall, SOLID: {HEX8: {MAT: 3, TECH: fbar}}}]
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: ends, ONOFF: [1, 1, 1]}]
DESIGN SURF ROBIN SPRING DASHPOT CONDITIONS:  # the organs around it
  - {NODE_SET_NAME: outside, STIFF: [6.0e4, 6.0e4, 6.0e4]}
DESIGN SURFACE PARTICLE WALL: [{NODE_SET_NAME: inside}]
FUNCT1:  # Rings around the middle line, which is straight above z = 0 and below that a circle of 70 mm.
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-y * x / sqrt(x^2 + z^2 * (z < 0))"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "sqrt(x^2 + z^2 * (z < 0)) - 0.07"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-y * z * (z < 0) / sqrt(x^2 + z^2 * (z < 0))"}
FUNCT2:  # Every 1.25 s a wave starts where the bend begins, and it ends before the pylorus.
  - SYMBOLIC_FUNCTION_OF_SPACE_TIME: "(z < -0.03 * (x > 0)) * sin(1.5 * atan2(fabs(z), -x) - 0.8 * pi * t)^2"
PARTICLE GEOMETRY:
  - BOX: {MAT: 1, LOWER: [-0.112, -0.04, -0.112], UPPER: [0.088, 0.04, -0.02],
          WITHIN: {STL: {FILE: data/stomach.stl, SCALE: 0.001}}}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [-0.06, 0, -0.04], RADIUS: 0.008}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [-0.04, 0.012, -0.06], RADIUS: 0.008}
  - SPHERE: {MAT: 2, PHASE: rigidphase, CENTER: [-0.015, -0.008, -0.07], RADIUS: 0.008}
PROBES:
  - TOTALS: {NAME: emptying, LOWER: [-1, -1, -0.13], UPPER: [0.09, 1, 1], INTERVAL: 0.05}
  - TOTALS: {NAME: bits, PHASE: rigidphase, INTERVAL: 0.05}
  - MIXING: {NAME: mixing, FIELD: acid, PHASE: phase1, INTERVAL: 0.05}
PICTURES:
  - {NAME: acid, FIELD: acid, RANGE: [0, 1], VIEW: [0.15, -1, 0.2], UP: [0, 0, 1],
     LOWER: [-0.12, 0, -0.12], UPPER: [0.12, 0.05, 0.055]}
