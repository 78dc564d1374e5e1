"""The equations of docs/heat.md and docs/interfaces.md over all pairs, for the set-up and one step of heat."""
import numpy as np

from reference_sph import NORMALISATION, dot, harmonic, shape


def unit(vectors, threshold):
    length = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.where(length > threshold, vectors / np.maximum(length, 1e-300), 0)


class Reference:
    """For the states that sluice wrote of all phases. Columns are of the receiver, and rows of the partner."""

    def __init__(self, sph, materials, states):
        def column(of_phase):
            return np.concatenate([np.broadcast_to(of_phase(phase, state), len(state["Points"]))
                                   for phase, state in states.items()])[:, None]

        def vectors(name):
            return np.concatenate([state.get(name, 0 * state["Points"]) for state in states.values()])

        self.key = lambda name: sph.get(name, 0)
        self.of = lambda key: column(lambda phase, _: materials[phase].get(key, 0))
        self.phase = column(lambda phase, _: phase)
        self.fluid = np.isin(self.phase, ["phase1", "phase2"])
        self.heated = self.fluid | (self.phase == "rigidphase")
        self.m, self.radius, self.t, self.p_wall = (column(lambda _, state: state.get(name, 0)) for name in
                                                    ("mass", "radius", "temperature", "boundary pressure"))
        self.rho = column(lambda phase, state: state.get("density", materials[phase]["INITDENSITY"]))
        self.x, self.v, self.v_wall = vectors("Points"), vectors("velocity"), vectors("boundary velocity")
        self.volume, self.threshold = self.m / self.rho, 1e-10 * self.radius

        offset = self.x[:, None] - self.x[None]
        distance = np.linalg.norm(offset, axis=-1)
        self.near = (distance > 0) & (distance < np.minimum(self.radius, self.radius.T))
        self.r = np.where(distance > 0, distance, 1)
        self.e = offset / self.r[..., None]
        dimension = int(sph["KERNEL_SPACE_DIM"][6])
        self.h = self.radius / (3 if sph["KERNEL"] == "QuinticSpline" else 2)
        factor = NORMALISATION[sph["KERNEL"]][dimension - 1] / self.h**dimension
        w, slope = shape(sph["KERNEL"], dimension, distance / self.h)
        self.w_self, self.w = factor * w.diagonal()[:, None], factor * w * self.near
        self.slope = factor / self.h * slope * self.near
        self.gamma = (self.volume**2 + self.volume.T**2) / self.volume * self.rho / (self.rho + self.rho.T)
        self.find_normals()

    def along_e(self, weights):
        return (weights[..., None] * self.e).sum(axis=1)

    def up(self, key, shift=0):
        """The ramp of the key, which begins at the melting point or a width below it."""
        return np.clip((self.t - self.key("TRANS_REF_TEMPERATURE")) / self.key(key) + shift, 0, 1)

    def find_normals(self):
        colour = self.along_e(self.gamma * self.slope * (self.fluid & self.fluid.T & (self.phase != self.phase.T)))
        plain = unit(colour, self.threshold)
        self.colour = colour * plain.any(axis=1, keepdims=True)
        weight = self.gamma * ((1 - self.up("TRANS_DT_WETTING", 1)) * ~self.fluid).T
        into_solid = unit(self.along_e(weight * self.slope), self.threshold)
        low, high = self.key("TRIPLEPOINTNORMAL_CORR_CF_LOW"), self.key("TRIPLEPOINTNORMAL_CORR_CF_UP")
        imposed = np.clip(((weight * self.w).sum(axis=1, keepdims=True) - low) / (high - low), 0, 1)
        angle = np.radians(np.where(self.phase == "phase1", 0, 180) - self.key("STATICCONTACTANGLE"))
        tangent = unit(plain - dot(plain, into_solid)[:, None] * into_solid, self.threshold)
        wanted = np.abs(np.sin(angle)) * tangent - np.cos(angle) * into_solid
        is_turned = (plain.any(axis=1) & into_solid.any(axis=1))[:, None]
        self.normal = np.where(is_turned, unit((1 - imposed) * plain + imposed * wanted, self.threshold), plain)
        self.at_interface = self.normal.any(axis=1, keepdims=True)
        self.area = np.linalg.norm(self.colour, axis=1, keepdims=True)

    def vapour_pressure(self):
        boiling = self.key("VAPOR_RECOIL_BOILINGTEMPERATURE")
        pressure = self.key("VAPOR_RECOIL_PFAC") * np.exp(-self.key("VAPOR_RECOIL_TFAC") * (1 / self.t - 1 / boiling))
        liquid, gas = (self.of("INITDENSITY")[self.phase == phase][0] for phase in ("phase1", "phase2"))
        return pressure * (1 + gas / liquid) * ((self.phase == "phase1") & self.at_interface & (self.t > boiling))

    def heating_rate(self, source):
        k, capacity, absorptivity = map(self.of, ("THERMALCONDUCTIVITY", "THERMALCAPACITY", "THERMALABSORPTIVITY"))
        power = (self.volume.T * 2 * harmonic(k, k.T) * (self.t - self.t.T) * self.slope / self.r).sum(axis=1)[:, None]
        power += source(self.x)[:, None] * absorptivity
        flux = (self.key("VAPOR_HEATLOSS_PFAC") * self.vapour_pressure()
                * np.sqrt(self.key("VAPOR_HEATLOSS_TFAC") / self.t))
        power -= self.area * flux * (self.key("VAPOR_HEATLOSS_LATENTHEAT")
                                     + capacity * (self.t - self.key("VAPOR_HEATLOSS_ENTHALPY_REFTEMP")))
        return (power / (capacity * self.rho) * self.heated)[:, 0]

    def gradient(self):
        return self.along_e(self.volume.T * (self.t.T - self.t) * self.slope) * self.heated

    def curvature(self):
        counted = self.up("TRANS_DT_CURVATURE") * self.volume * self.at_interface
        sign = np.where(self.phase == self.phase.T, 1, -1)[..., None]
        divergence = (counted.T * dot(self.normal[:, None] - sign * self.normal[None], self.e) * self.slope).sum(axis=1)
        weight = counted * self.w_self + (counted.T * self.w).sum(axis=1, keepdims=True)
        return np.where(self.at_interface & (weight > self.threshold),
                        -divergence[:, None] / np.maximum(weight, 1e-300), 0)

    def surface_acceleration(self):
        slope, least, gradient = self.key("SURFACETENSIONTEMPFAC"), self.key("SURFACETENSIONMINIMUM"), self.gradient()
        tension = self.key("SURFACETENSIONCOEFFICIENT") + slope * (self.t - self.key("SURFACETENSIONREFTEMP"))
        pressure = self.up("TRANS_DT_SURFACETENSION") * np.maximum(tension, least) * self.curvature()
        pull = self.up("TRANS_DT_MARANGONI") * slope * (tension >= least) * self.area
        tangential = gradient - dot(gradient, self.normal)[:, None] * self.normal
        return (pull * tangential - (pressure + self.vapour_pressure()) * self.colour) / self.rho * self.at_interface

    def viscous_acceleration(self):
        def partner(values, for_solid):
            return np.where(self.fluid.T, values.T, for_solid)

        modulus = np.where(self.fluid, self.of("BULK_MODULUS"), 1)
        c, at_wall = np.sqrt(modulus / self.of("INITDENSITY")), self.of("INITDENSITY") * (1 + self.p_wall.T / modulus)
        h, rho = (self.h + partner(self.h, self.h)) / 2, (self.rho + partner(self.rho, at_wall)) / 2
        recession = dot(self.v[:, None] - np.where(self.fluid, self.v, self.v_wall)[None], self.e)
        strength = (self.key("INTERFACE_VISCOSITY_LIQUIDGAS") * self.h * self.area
                    + self.key("INTERFACE_VISCOSITY_SOLIDLIQUID") * (1 - self.up("TRANS_DT_INTVISC")))
        return strength * self.along_e(partner(self.m, self.m) * self.slope * h * (c + partner(c, c)) / 2 * self.r
                                       * recession / (rho * (self.r**2 + 0.01 * h**2)))

    def barrier_acceleration(self):
        gas = self.phase == "phase2"
        widening = 1 + self.key("BARRIER_FORCE_TEMPSCALE") * (1 - self.up("TRANS_DT_BARRIER")) * ~gas
        overlap = np.maximum(self.key("BARRIER_FORCE_DISTANCE") * np.maximum(widening, widening.T) - self.r, 0)
        spring, dashpot = (np.where(gas | gas.T, self.key(f"BARRIER_FORCE_{name}_GAS"),
                                    self.key(f"BARRIER_FORCE_{name}_HEAVY")) for name in ("STIFF", "DAMP"))
        recession = dot(self.v[:, None] - self.v[None], self.e)
        return self.along_e(overlap * (spring - dashpot * recession) * self.near) / self.m
