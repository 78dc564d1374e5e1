TITLE: "A steel beam is clamped at one end, and pulled down at the other by 1 MN."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics}
MATERIALS: [{MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e+11, NUE: 0.3, DENS: 7850}}]
STRUCTURE DOMAIN: {bottom_corner_point: [0, 0, 0], top_corner_point: [4, 1, 1], subdivisions: [8, 2, 2],
                   elements: {SOLID: {HEX27: {MAT: 1}}}}
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: x-}]
DESIGN SURF NEUMANN CONDITIONS: [{NODE_SET_NAME: x+, VAL: [0, 0, -1.0e+6]}]
PROBES: [{STRUCTURE: {NAME: end, AT: [4, 0.5, 0.5], QUANTITIES: dispz}}]
PICTURES: [{NAME: stress, MAGNIFY: 500}]
