TITLE:
  - "A steel ball shatters a disc of glass, which is crushed under the ball and cracks radially around it."
PARTICLE DYNAMIC:
  MAXTIME: 1.2e-4
PARTICLE DYNAMIC/PD:
  PERIDYNAMIC_GRID_SPACING: 0.8e-3
MATERIALS:
  - MAT: 1
    MAT_ParticlePD: {INITDENSITY: 2500, YOUNG: 7.0e10, FRACTURE_ENERGY: 100}
  - MAT: 2
    MAT_ParticlePD: {INITDENSITY: 7800, YOUNG: 2.1e11}
PARTICLE GEOMETRY:
  - CYLINDER: {NAME: plate, MAT: 1, FROM: [0, 0, -0.004], TO: [0, 0, 0], RADIUS: 0.04}
  - SPHERE: {NAME: ball, MAT: 2, CENTER: [0, 0, 0.0052], RADIUS: 0.005, VELOCITY: [0, 0, -60]}
PROBES:
  - BODY: {NAME: ball, PART: ball}
  - TOTALS: {NAME: energy}
PICTURES:
  - {NAME: damage, FIELD: pd_damage_phi, RANGE: [0, 0.6], VIEW: [0.2, -0.5, -1]}
