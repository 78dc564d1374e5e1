TITLE:
  - "A point current beside a lossy sphere, on 128^3 cells of which 10 absorb on each side. See docs/performance.md."
MAXWELL DYNAMIC:
  LOWER: [-0.054, -0.054, -0.054]
  UPPER: [0.054, 0.054, 0.054]
  SPACING: 1.0e-3
  COURANT: 0.5
  PRECISION: Float
  FREQUENCY: 2.45e9
  NUMSTEP: 180
  RESULTSEVERY: 0
MATERIALS:
  - {MAT: 1, MAT_Dielectric: {PERMITTIVITY: 4, CONDUCTIVITY: 0.1}}
MAXWELL GEOMETRY:
  - SPHERE: {CENTER: [0, 0, 0], RADIUS: 0.032}
MAXWELL SOURCES:
  - POINT: {AT: [-0.048, 0, 0], DIRECTION: [0, 0, 1]}
