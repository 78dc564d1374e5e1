TITLE:
  - "Water of 200 degrees Celsius enters a cold steel pipe, of which this is a quarter. One end is free."
  - "The stress peaks after a few seconds, while the inside is hot and the outside is not."
THERMAL DYNAMIC: {MAXTIME: 60, TIMESTEP: 0.5, INITIAL_TEMPERATURE: 20, ABSOLUTE_ZERO: -273.15}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.0e11, NUE: 0.3, DENS: 7850, THEXPANS: 1.2e-5}}
  - {MAT: 2, MAT_Fourier: {CONDUCT: 45, CAPA: 3.7e6}}
STRUCTURE GEOMETRY:
  FILE: data/pipe.inp
  SCALE: 0.001
  ELEMENT_BLOCKS: [{NAME: tube, SOLID: {MAT: 1, KINEM: linear}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: x, ONOFF: [1, 0, 0]}
  - {NODE_SET_NAME: y, ONOFF: [0, 1, 0]}
  - {NODE_SET_NAME: bottom, ONOFF: [0, 0, 1]}
DESIGN THERMO CONVECTION SURF CONDITIONS:
  - {NODE_SET_NAME: inside, coeff: 5000, surtemp: 200}
  - {NODE_SET_NAME: outside, coeff: 10, surtemp: 20}
DESIGN THERMO RADIATION SURF CONDITIONS: [{NODE_SET_NAME: outside, EMISSIVITY: 0.8, surtemp: 20}]
PROBES:
  - STRUCTURE: {NAME: inside, AT: [0.04, 0, 0], QUANTITIES: [temperature, stress_yy, dispx]}
  - THERMAL: {NAME: outside, AT: [0.05, 0, 0], QUANTITIES: temp}
PICTURES:
  - {NAME: temperature, FIELD: temperature, VIEW: [-1, -0.6, 0.8], INTERVAL: 3}
