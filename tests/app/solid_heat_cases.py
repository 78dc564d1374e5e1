"""Small input files with heat in a mesh."""
HEAT = "THERMAL DYNAMIC"


def conductor(conductivity, capacity=0, number=1, **keys):
    return {"MAT": number, "MAT_Fourier": {"CONDUCT": conductivity, "CAPA": capacity, **keys}}


def thermometer(name, quantities="temp", **address):
    return {"THERMAL": {"NAME": name, "QUANTITIES": quantities, **address}}


def slab(upper, cells, material, **dynamic):
    return {HEAT: dynamic, "MATERIALS": [material],
            "THERMO DOMAIN": {"bottom_corner_point": [0, 0, 0], "top_corner_point": upper, "subdivisions": cells,
                              "elements": {"THERMO": {"MAT": 1}}}}
