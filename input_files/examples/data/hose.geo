// gmsh -3 hose.geo: a tube along x, of 20 x 30 HEX8 in one layer.
Point(1) = {0, 0.05, 0}; Point(2) = {0, 0.06, 0}; Line(1) = {1, 2}; Transfinite Curve{1} = 2;
edge = 1;
For k In {0:3}
  turned[] = Extrude {{1, 0, 0}, {0, 0, 0}, Pi / 2} { Curve{edge}; Layers{5}; Recombine; };
  edge = turned[0]; ring[k] = turned[1];
EndFor
For k In {0:3}
  made[] = Extrude {0.3, 0, 0} { Surface{ring[k]}; Layers{30}; Recombine; };
  outside[k] = made[3]; inside[k] = made[5];
EndFor
Physical Volume("hose") = Volume{:};
Physical Surface("outside") = {outside[]};
Physical Surface("inside") = {inside[]};
