// gmsh -3 round_bar.geo: a quarter of a round bar along z, in millimetres, as HEX8 that are shortest at z = 0.
radius = 6.413; length = 26.667; across = 3; layers = 20;
Point(1) = {0, 0, 0};
Point(2) = {radius / 2, 0, 0}; Point(3) = {0.43 * radius, 0.43 * radius, 0}; Point(4) = {0, radius / 2, 0};
Point(5) = {radius, 0, 0}; Point(6) = {radius / Sqrt(2), radius / Sqrt(2), 0}; Point(7) = {0, radius, 0};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Line(5) = {2, 5}; Line(6) = {3, 6}; Line(7) = {4, 7}; Circle(8) = {5, 1, 6}; Circle(9) = {6, 1, 7};
Curve Loop(1) = {1, 2, 3, 4}; Curve Loop(2) = {5, 8, -6, -2}; Curve Loop(3) = {6, 9, -7, -3};
For k In {1:3}
  Plane Surface(k) = {k};
EndFor
Transfinite Curve{1:9} = across + 1; Transfinite Surface{1:3}; Recombine Surface{1:3};
For k In {1:layers}
  counts[k - 1] = 1; heights[k - 1] = (k / layers + (k / layers)^3) / 2;
EndFor
Extrude {0, 0, length} { Surface{1:3}; Layers{counts[], heights[]}; Recombine; }
e = 1e-3; far = 2 * length;
Physical Volume("bar") = Volume{:};
Physical Surface("bottom") = {1:3};
Physical Surface("top") = Surface In BoundingBox {-e, -e, length - e, far, far, far};
Physical Surface("x_plane") = Surface In BoundingBox {-e, -e, -e, e, far, far};
Physical Surface("y_plane") = Surface In BoundingBox {-e, -e, -e, far, e, far};
