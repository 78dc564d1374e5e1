"""The representative cases. A new capability adds its own here."""
from dataclasses import dataclass, field, replace
from pathlib import Path

from sluice_tools import dam_break, runs


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    settings: dict[str, object] = field(default_factory=dict)
    threads: int | None = None
    peer_spacing: float | None = None  # if the peer runs it too
    counted: tuple[str, ...] = ("phase1",)  # the phases whose steps are the work; none: the elements or cells
    options: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()  # timers that are figures however short they are
    bowl_facets: int | None = None  # its first mesh wall is replaced by a bowl of so many
    bracket_size: float | None = None  # its solid is the bracket, in tetrahedra of so many millimetres
    blocks: tuple[int, float] | None = None  # its solid is two blocks, with so many cells across and such a crown


def tank(name: str, spacing: float, steps: int | None = None, threads: int | None = None, with_peer: bool = False,
         **dynamic: object) -> Case:
    """The 3D dam break, by default to its end."""
    keys = dynamic if steps is None else {"NUMSTEP": steps, **dynamic}
    settings = {**dam_break.resolution(spacing), **{f"PARTICLE DYNAMIC:{key}": value for key, value in keys.items()}}
    return Case(name, dam_break.INPUT, settings, threads, spacing if with_peer else None)


def streamed_tank(spacing: float, steps: int, particles: int) -> Case:
    """With device memory for a quarter of the states."""
    options = (f"--device-memory={particles * dam_break.STATE_BYTES // 4}",)
    return replace(tank("dam_break_streamed", spacing, steps), options=options)


def bed(name: str, tiles: int, steps: int, threads: int | None = None, young: float | None = None) -> Case:
    """The dense bed of grains, of so many tiles a side. With a modulus its law is that of Hertz and Mindlin."""
    side = round(0.028 * tiles, 3)
    settings: dict[str, object] = {"BINNING STRATEGY:DOMAINBOUNDINGBOX": f"0 0 -0.001 {side} {side} 0.05",
                                   "PARTICLE GEOMETRY:0:POINTS:COPIES": f"{tiles} {tiles} 1",
                                   "PARTICLE DYNAMIC:NUMSTEP": steps}
    if young:
        settings["PARTICLE DYNAMIC:TIMESTEP"] = 2.5e-6
        settings["PARTICLE DYNAMIC/DEM"] = (f"{{YOUNG_MODULUS: {young}, COEFF_RESTITUTION: 0.5, FRICT_COEFF_TANG: 0.5, "
                                            "MAX_VELOCITY: 0.3}")
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/dense_bed.4C.yaml", settings, threads)


def clump_bed(name: str, across: int, steps: int, threads: int | None = None) -> Case:
    """With so many clumps a side. Its work is counted in spheres, of which a clump has three."""
    side = round(0.0031 * across, 4)
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/clump_bed.4C.yaml",
                {"BINNING STRATEGY:DOMAINBOUNDINGBOX": f"0 0 -0.001 {side} {side} 0.1",
                 "PARTICLE DYNAMIC:NUMSTEP": steps,
                 "PARTICLE GEOMETRY:0:BOX:UPPER": f"{side} {side} 0.0372"}, threads)


def boulders(name: str, across: int, ratio: int, threads: int | None = None) -> Case:
    """With so many boulders a side, of so many times the size of the sand."""
    side = round(0.11 * across, 2)
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/boulders.4C.yaml",
                {"PARTICLE GEOMETRY:0:BOX:UPPER": f"{side} {side} 0.014", "PARTICLE GEOMETRY:1:BOX:UPPER":
                 f"{side} {side} 0.119", "MATERIALS:1:MAT_ParticleDEM:INITRADIUS": 0.001 * ratio}, threads)


def bonded_block(name: str, across: int, steps: int, threads: int | None = None) -> Case:
    """Each particle has 122 bonds, and so stands for 61."""
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/bonded_block.4C.yaml",
                {"PARTICLE DYNAMIC/PD:PERIDYNAMIC_GRID_SPACING": 1 / across, "PARTICLE DYNAMIC:NUMSTEP": steps},
                threads,
                counted=("pdphase",))


# Grains that move, so that lists are built and history is carried over, and a moving STL wall.
DRUM = Case("drum", runs.REPOSITORY / "input_files/examples/drum.4C.yaml",
            {"PARTICLE DYNAMIC:NUMSTEP": 6000, "PICTURES:0:INTERVAL": 0.1})

EXAMPLE = Case("example_2d", runs.REPOSITORY / "input_files/examples/dam_break_2d.4C.yaml",
               {"PARTICLE DYNAMIC:NUMSTEP": 1000, "PARTICLE DYNAMIC:RESULTSEVERY": 0})

# Density diffusion, an adaptive step, an STL file, probes and pictures.
IMPACT = runs.REPOSITORY / "input_files/validation/kleefsman.4C.yaml"
IMPACT_COARSE: dict[str, object] = {"PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": 0.03, "PARTICLE DYNAMIC:NUMSTEP": 60}


def melt_pool(spacing: float, steps: int) -> Case:
    """The example on a plate that is already hot, so that particles melt and lists are built from the start."""
    settings: dict[str, object] = {"PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": spacing,
                                   "PARTICLE DYNAMIC:NUMSTEP": steps, "PARTICLE DYNAMIC:RESULTSEVERY": 0,
                                   "PARTICLE DYNAMIC:RESULTS_INTERVAL": 1, "PARTICLE DYNAMIC:RESTARTEVERY": 0,
                                   "MATERIALS:3:MAT_ParticleSPHBoundary:INITTEMPERATURE": 1690,
                                   "PICTURES:0:INTERVAL": 1e-5}
    return Case("melt_pool", runs.REPOSITORY / "input_files/examples/melt_pool_3d.4C.yaml", settings,
                counted=("phase1", "phase2", "rigidphase"))


def example(name: str, counted: tuple[str, ...] = ("phase1",), regions: tuple[str, ...] = ()) -> Case:
    """As it is shipped, with its output and to its end."""
    return Case(name, runs.REPOSITORY / f"input_files/examples/{name}.4C.yaml", counted=counted, regions=regions)


PERISTALSIS = example("peristalsis_3d", ("phase1", "phase2", "rigidphase"))
FINE_PERISTALSIS = replace(PERISTALSIS, name="peristalsis_1mm", settings={
    "PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": 0.001, "PARTICLE DYNAMIC:RIGID_BODY_PHASECHANGE_RADIUS": 0.002,
    "PARTICLE DYNAMIC:RESTARTEVERY": 0, "PASI DYNAMIC:NUMSTEP": 1000, "PICTURES:0:INTERVAL": 0.1,
    "PICTURES:1:INTERVAL": 0.1})

FLOATING_BLOCK = Case("floating_block", runs.REPOSITORY / "input_files/benchmarks/floating_block_3d.4C.yaml",
                      regions=("rigid::close",))


def bowl(facets: int) -> Case:
    return Case(f"bowl_{facets}_facets_one_core", runs.REPOSITORY / "input_files/benchmarks/faceted_bowl.4C.yaml",
                threads=1, bowl_facets=facets)


def block(name: str, scheme: str, across: int, threads: int | None = None, material: int = 1) -> Case:
    """A block of steel with so many HEX8 across, and four times as many along."""
    settings: dict[str, object] = {"STRUCTURE DOMAIN:subdivisions": f"{4 * across} {across} {across}",
                                   "STRUCTURE DOMAIN:elements:SOLID:HEX8:MAT": material}
    if scheme == "explicit":
        settings["STRUCTURAL DYNAMIC:TIMESTEP"] = 8.7e-5 / across
    source = runs.REPOSITORY / f"input_files/benchmarks/{scheme}_block.4C.yaml"
    return Case(name, source, settings, threads, counted=())


def rubber_block(name: str, across: int, threads: int | None = None) -> Case:
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/rubber_block.4C.yaml",
                {"STRUCTURE DOMAIN:subdivisions": f"{across} {across} {across}"}, threads, counted=())


def bracket(name: str, size: float, threads: int | None = None, source: str = "bracket") -> Case:
    """The example on a finer mesh, without its output."""
    settings: dict[str, object] = {"STRUCTURAL DYNAMIC:LINEAR_TOLERANCE": 1e-3, "PICTURES": "[]",
                                   "IO/RUNTIME VTK OUTPUT/STRUCTURE:OUTPUT_STRUCTURE": "false"}
    return Case(name, runs.REPOSITORY / f"input_files/examples/{source}.4C.yaml", settings, threads, counted=(),
                bracket_size=size)


def two_blocks(name: str, source: str, across: int, threads: int | None = None) -> Case:
    return Case(name, runs.REPOSITORY / f"input_files/benchmarks/{source}_blocks.4C.yaml", threads=threads, counted=(),
                blocks=(across, 1e-3 if source == "pressed" else 0))


def flip_tank(name: str, spacing: float, threads: int | None = None) -> Case:
    """The step shrinks with the spacing, and their number stays."""
    step = 1.25 * spacing
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/flip_dam_break.4C.yaml",
                {"PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": spacing, "PARTICLE DYNAMIC:TIMESTEP": step,
                 "PARTICLE DYNAMIC:NUMSTEP": 50}, threads)


def waves(name: str, cells: int, steps: int, threads: int | None = None, precision: str = "Float") -> Case:
    """A lossy sphere in so many cells a side, of which 10 absorb at each end."""
    keys = {"SPACING": 0.108 / (cells - 20), "NUMSTEP": steps, "PRECISION": precision}
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/maxwell_sphere.4C.yaml",
                {f"MAXWELL DYNAMIC:{key}": value for key, value in keys.items()}, threads, counted=())


def refined(name: str, source: str, spacing: float, steps: int, threads: int | None = None, **settings: object) -> Case:
    """An example without its output."""
    keys = {"PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": spacing, "PARTICLE DYNAMIC:NUMSTEP": steps, "PICTURES": "[]",
            "PARTICLE DYNAMIC:RESULTSEVERY": 0, "PARTICLE DYNAMIC:RESTARTEVERY": 0}
    return Case(name, runs.REPOSITORY / f"input_files/examples/{source}.4C.yaml", {**keys, **settings}, threads)


def default_dam_break(name: str, viscosity: str) -> Case:
    return Case(name, runs.REPOSITORY / "input_files/benchmarks/dam_break_3d_by_default.4C.yaml",
                {"MATERIALS:0:MAT_ParticleSPHFluid": f"{{INITDENSITY: 1000, {viscosity}}}",
                 "PARTICLE DYNAMIC:NUMSTEP": 2000})


FINE_BEADS: dict[str, object] = {"MATERIALS:1:MAT_ParticleDEM:INITRADIUS": 2.5e-4}

ON_CPU = [
    tank("dam_break_one_core", 0.008, 8, threads=1, with_peer=True),
    tank("dam_break_all_cores", 0.008, 60, with_peer=True),
    tank("dam_break_verlet_double", 0.016, 20, threads=1, DYNAMICTYPE="VelocityVerlet", PRECISION="Double"),
    Case("impact_with_probes", IMPACT, IMPACT_COARSE),
    flip_tank("flip_dam_break_one_core", 0.008, threads=1),
    waves("maxwell_one_core", 128, 100, threads=1),
    waves("maxwell_double_one_core", 128, 50, threads=1, precision="Double"),
    waves("maxwell_all_cores", 128, 100),
    bed("dense_bed_one_core", 5, 100, threads=1),
    bed("mindlin_bed_one_core", 5, 100, threads=1, young=4e7),
    clump_bed("clump_bed_one_core", 15, 10_000, threads=1),
    boulders("equal_grains_one_core", 1, 1, threads=1),
    boulders("boulder_one_core", 1, 50, threads=1),
    bonded_block("bonded_block_one_core", 32, 100, threads=1),
    melt_pool(5e-6, 20),
    refined("stomach_one_core", "stomach", 0.003, 20, threads=1),
    refined("slurry_one_core", "stirred_slurry", 0.004, 200, threads=1),
    bowl(3500),
    bowl(400_000),
    block("static_block_one_core", "static", 29, threads=1),
    rubber_block("rubber_block_one_core", 16, threads=1),
    bracket("bracket_one_core", 2.5, threads=1),
    bracket("bracket_modes_one_core", 2.5, threads=1, source="bracket_modes"),
    two_blocks("pressed_blocks_one_core", "pressed", 34, threads=1),
    two_blocks("colliding_blocks_one_core", "colliding", 34, threads=1),
    block("explicit_block_one_core", "explicit", 29, threads=1),
    block("plastic_block_one_core", "explicit", 12, threads=1, material=2),
    DRUM,
    EXAMPLE,
]

ON_GPU = [
    tank("dam_break", 0.004, with_peer=True),
    tank("dam_break_10m", 0.002, 200, with_peer=True),
    tank("dam_break_10m_cells", 0.002, 200, NEIGHBOUR_SEARCH="Cells"),
    streamed_tank(0.00117, 40, 58_000_000),
    tank("dam_break_double", 0.004, 1000, PRECISION="Double"),
    tank("dam_break_verlet", 0.004, 1000, DYNAMICTYPE="VelocityVerlet"),
    tank("dam_break_10k", 0.02),
    Case("impact_with_probes", IMPACT, {"PARTICLE DYNAMIC:NUMSTEP": 1000}),
    Case("impact_by_flip", IMPACT, {"PARTICLE DYNAMIC/SPH:PRESSURE_SOLVER": "FLIP"}),
    flip_tank("flip_dam_break_10m", 0.002),
    waves("maxwell_512", 512, 500),
    waves("maxwell_512_double", 512, 200, precision="Double"),
    bed("dense_bed_10m", 50, 500),
    bed("mindlin_bed_10m", 50, 500, young=4e7),
    clump_bed("clump_bed_1m", 290, 10_000),
    boulders("equal_grains_2m", 10, 1),
    boulders("boulders_2m", 10, 50),
    bonded_block("bonded_block_4m", 160, 500),
    melt_pool(2e-6, 1000),
    default_dam_break("water_1m", "DYNAMIC_VISCOSITY: 0.001"),
    default_dam_break("shear_thinning_1m", "CARREAU: {ZERO_SHEAR_VISCOSITY: 5, TIME_CONSTANT: 1, INDEX: 0.5}"),
    refined("stomach_1m", "stomach", 6.9e-4, 1000),
    refined("slurry_1m", "stirred_slurry", 7.2e-4, 500, None, **FINE_BEADS),
    PERISTALSIS,
    FINE_PERISTALSIS,
    example("flexible_plate_3d"),
    example("cylinder_2d"),
    example("floating_box_2d"),
    FLOATING_BLOCK,
    example("stirred_bowl_3d", regions=("output::pictures",)),
    example("incompressible_dam_break_3d", regions=("output::pictures",)),
    block("static_block", "static", 80),
    rubber_block("rubber_block", 75),
    bracket("bracket", 0.85),
    bracket("bracket_modes", 1.2, source="bracket_modes"),
    two_blocks("pressed_blocks", "pressed", 72),
    two_blocks("colliding_blocks", "colliding", 110),
    block("explicit_block", "explicit", 80),
    block("plastic_block", "explicit", 80, material=2),
    DRUM,
    EXAMPLE,
]

MICRO_ON_CPU = tank("micro", 0.016, threads=1)
MICRO_ON_GPU = tank("micro", 0.004)
