// gmsh -3 cube.geo with the options in the names of the files: a unit cube, of hexahedra with -setnumber bricks 1.
Point(1) = {0, 0, 0, 2};
edge[] = Extrude {1, 0, 0} { Point{1}; Layers{2}; };
If (Exists(bricks))
  face[] = Extrude {0, 1, 0} { Curve{edge[1]}; Layers{1}; Recombine; };
  body[] = Extrude {0, 0, 1} { Surface{face[1]}; Layers{1}; Recombine; };
Else
  face[] = Extrude {0, 1, 0} { Curve{edge[1]}; Layers{1}; };
  body[] = Extrude {0, 0, 1} { Surface{face[1]}; Layers{1}; };
EndIf
Physical Volume("cube", 7) = {body[1]};
Physical Surface("foot", 3) = {face[1]};
Physical Surface("head", 4) = {body[0]};
