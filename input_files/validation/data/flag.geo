// gmsh -3 -order 2 flag.geo: the beam of Turek & Hron, clamped to its cylinder, as 16 x 2 HEX27.
root = Sqrt(0.05^2 - 0.01^2);
Point(1) = {0, 0, 0};
Point(2) = {root, -0.01, 0}; Point(3) = {0.4, -0.01, 0}; Point(4) = {0.4, 0.01, 0}; Point(5) = {root, 0.01, 0};
Line(1) = {2, 3}; Line(2) = {3, 4}; Line(3) = {5, 4}; Circle(4) = {5, 1, 2};
Curve Loop(1) = {1, 2, -3, 4}; Plane Surface(1) = {1};
Transfinite Curve{1, 3} = 17 Using Progression 1.15; Transfinite Curve{2, 4} = 3;
Transfinite Surface{1}; Recombine Surface{1};
made[] = Extrude {0, 0, 0.01} { Surface{1}; Layers{1}; Recombine; };
Physical Volume("beam") = {made[1]};
Physical Surface("root") = {made[5]};
