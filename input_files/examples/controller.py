"""A controller: a piston reads a gauge, and moves until the water stands at the wanted level.

The volume stays, so it must end where the basin has shrunk to 0.6 m times 0.2 / 0.24, which is at 0.1 m.
"""
import sluice

WANTED, GAIN, PERIOD = 0.24, 3.0, 0.02

basin = sluice.Simulation({
    "PARTICLE DYNAMIC": {"MAXTIME": 4, "GRAVITY_ACCELERATION": [0, -9.81, 0]},
    "PARTICLE DYNAMIC/SPH": {"INITIALPARTICLESPACING": 0.02},
    "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3}}],
    "PARTICLE GEOMETRY": [
        {"BOX": {"LOWER": [0, 0, 0], "UPPER": [0.6, 0.2, 0]}},
        {"TANK": {"LOWER": [-0.1, 0, 0], "UPPER": [0.6, 0.4, 0], "OPEN": ["x-", "y+"]}},
        {"BOX": {"NAME": "piston", "LOWER": [-0.06, 0, 0], "UPPER": [0, 0.4, 0], "MOTION": {"STEERED": True}}}],
    "PROBES": [{"HEIGHT": {"NAME": "level", "AT": [0.35, 0, 0]}}],
}, "output/controller", quiet=True)

while not basin.is_finished:
    basin.steer("piston", velocity=[GAIN * (WANTED - basin.probe("level")["height"]), 0, 0])
    basin.advance(until=min(basin.time + PERIOD, 4))

print(f"level: {basin.probe('level')['height']:.4f} m")
print(f"piston: {basin.particles()['position'][:, 0].min() - 0.01:.4f} m")
