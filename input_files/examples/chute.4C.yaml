TITLE:
  - "A source pours pellets onto a sloping chute, and a sink weighs what runs off its end."
PARTICLE DYNAMIC:
  MAXTIME: 1
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/DEM:
  INITIAL_RADIUS: UniformRadiusDistribution
  MIN_RADIUS: 2.5e-3
  MAX_RADIUS: 3.5e-3
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 3.0e-3, INITDENSITY: 1200, YOUNG: 5.0e6, COEFF_RESTITUTION: 0.4,
                      FRICT_COEFF_TANG: 0.4, FRICT_COEFF_ROLL: 0.1}
PARTICLE WALLS:
  - BOX: {NAME: chute, LOWER: [-0.06, -0.04, 0], UPPER: [0.3, 0.04, 0.06], OPEN: [x+, z+],
          ROTATE: {AXIS: [0, 1, 0], DEGREES: 25}}
PARTICLE GEOMETRY:
  - CYLINDER: {NAME: feed, FROM: [0.02, 0, 0.07], TO: [0.02, 0, 0.11], RADIUS: 0.03,
               SOURCE: {MASS_RATE: 0.3, VELOCITY: [0, 0, -0.5]}}
GRAIN SINKS:
  - {NAME: scale, LOWER: [-1, -1, -0.3], UPPER: [1, 1, -0.16]}
PROBES:
  - TOTALS: {NAME: balance, INTERVAL: 0.01}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 1.5], VIEW: [0.3, -1, 0.6]}
