TITLE:
  - "A boulder falls into 21 175 grains of a fiftieth of its size, which are themselves falling onto a floor."
  - "With an INITRADIUS of 0.001 for the boulder, all grains are equal."
PARTICLE DYNAMIC:
  TIMESTEP: 5.0e-6
  NUMSTEP: 2000
  RESULTSEVERY: 0
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  INITIAL_POSITION_AMPLITUDE: [1.0e-5, 1.0e-5, 1.0e-5]
PARTICLE DYNAMIC/DEM: {NORMAL_STIFF: 5000, COEFF_RESTITUTION: 0.5, FRICT_COEFF_TANG: 0.5}
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 1.0e-3, INITDENSITY: 2500}
  - MAT: 2
    MAT_ParticleDEM: {INITRADIUS: 0.05, INITDENSITY: 2500}
PARTICLE WALLS:
  - BOX: {LOWER: [-1, -1, 0], UPPER: [3, 3, 0]}
PARTICLE GEOMETRY:
  - BOX: {MAT: 1, LOWER: [0, 0, 0], UPPER: [0.11, 0.11, 0.014], VELOCITY: [0, 0, -0.1]}
  - BOX: {MAT: 2, LOWER: [0, 0, 0.009], UPPER: [0.11, 0.11, 0.119], SPACING: 0.11, VELOCITY: [0, 0, -0.5]}
