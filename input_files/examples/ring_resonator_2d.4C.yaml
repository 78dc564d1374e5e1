TITLE:
  - "Light passes a ring between two guides, which drops its resonances into the second. See docs/maxwell.md."
MAXWELL DYNAMIC:
  LOWER: [-3.5e-6, -2.7e-6, 0]
  UPPER: [2.7e-6, 2.7e-6, 0]
  BAND: [1.75e14, 2.1e14]  # from 1.71 to 1.43 micrometres
MATERIALS:
  - {MAT: 1, MAT_Dielectric: {PERMITTIVITY: 8}}
MAXWELL GEOMETRY:
  - SPHERE: {CENTER: [0, 0, 0], RADIUS: 1.6e-6, CUT: {SPHERE: {CENTER: [0, 0, 0], RADIUS: 1.38e-6}}}
  - BOX: {LOWER: [-3.5e-6, -1.97e-6, 0], UPPER: [2.7e-6, -1.75e-6, 0]}
  - BOX: {LOWER: [-3.5e-6, 1.75e-6, 0], UPPER: [2.7e-6, 1.97e-6, 0]}
MAXWELL SOURCES:
  - POINT: {AT: [-3.2e-6, -1.86e-6, 0], DIRECTION: [0, 0, 1]}
PROBES:
  - EM_FLUX: {NAME: through, LOWER: [2.4e-6, -2.4e-6, 0], UPPER: [2.4e-6, -1.3e-6, 0], COUNT: 501}
  - EM_FLUX: {NAME: drop, LOWER: [-2.4e-6, 1.3e-6, 0], UPPER: [-2.4e-6, 2.4e-6, 0], COUNT: 501}
  - EM_RESONANCES: {NAME: modes, AT: [1.49e-6, 0, 0]}
PICTURES:
  - {NAME: pulse, FIELD: electric_z, EVERY: 5000}
