"""A sweep: the dam of the tutorial breaks with three depths of water, and each wave is held against Ritter's."""
from pathlib import Path

from matplotlib.figure import Figure

import sluice

GRAVITY, GAUGE = 9.81, 0.5

figure = Figure()
axes = figure.add_subplot(xlabel="time (s)", ylabel="depth at the gauge (m)")
for depth in (0.2, 0.3, 0.4):
    changes = {"PARTICLE GEOMETRY:0:BOX:UPPER": [0, depth, 0], "PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": 0.02}
    dam = sluice.Simulation(Path(__file__).with_name("nine_lines.4C.yaml"), f"output/sweep_{depth}",
                            overrides=changes, quiet=True)
    gauge = dam.run().probes["gauge"]
    ritter = (2 * (GRAVITY * depth) ** 0.5 - GAUGE / dam.time) ** 2 / (9 * GRAVITY)
    print(f"dam {depth} m: depth {gauge['depth'][-1]:.4f} m, Ritter {ritter:.4f} m")
    axes.plot(gauge["time"], gauge["depth"], label=f"{depth} m")
axes.legend()
figure.savefig("output/sweep.png")
