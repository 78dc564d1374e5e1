TITLE:
  - "Angular grains of four spheres are poured onto a rough floor. Their shape alone holds up the heap, without rolling friction."
PARTICLE DYNAMIC:
  MAXTIME: 2.4
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/DEM:
  INITIAL_RADIUS: UniformRadiusDistribution
  MIN_RADIUS: 2.7e-3
  MAX_RADIUS: 3.3e-3
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 3.0e-3, INITDENSITY: 2600, YOUNG: 5.0e6, COEFF_RESTITUTION: 0.2, FRICT_COEFF_TANG: 0.7}
CLUMPS:
  - NAME: chip
    SPHERES: [[0, 0, 0, 1], [1.4, 0, 0, 0.8], [0.5, 1.2, 0, 0.8], [0.5, 0.4, 1.1, 0.7]]
PARTICLE WALLS:
  - BOX: {LOWER: [-0.15, -0.15, 0], UPPER: [0.15, 0.15, 0]}
PARTICLE GEOMETRY:
  - CYLINDER: {FROM: [0, 0, 0.06], TO: [0, 0, 0.09], RADIUS: 0.018, CLUMP: chip,
               SOURCE: {MASS_RATE: 0.25, END: 2}}
PROBES:
  - REPOSE: {NAME: heap, INTERVAL: 0.1}
  - PACKING: {NAME: core, LOWER: [-0.02, -0.02, 0.005], UPPER: [0.02, 0.02, 0.02], INTERVAL: 0.1}
  - STRESS: {NAME: base, LOWER: [-0.02, -0.02, 0], UPPER: [0.02, 0.02, 0.01], INTERVAL: 0.1}
PICTURES:
  - {NAME: heap, FIELD: speed, RANGE: [0, 0.5], VIEW: [0, -1, 0.25]}
