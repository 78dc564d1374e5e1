"""The equations of docs/sph.md over all pairs, written for plainness, as a second opinion on the solver."""
import numpy as np

NORMALISATION = {"CubicSpline": (2 / 3, 10 / (7 * np.pi), 1 / np.pi),
                 "QuinticSpline": (1 / 120, 7 / (478 * np.pi), 1 / (120 * np.pi)),
                 "WendlandC2": (5 / 8, 7 / (4 * np.pi), 21 / (16 * np.pi))}


def shape(name, dimension, q):
    """w(q) and w'(q)."""
    def cut(knot):
        return np.maximum(knot - q, 0)

    if name == "CubicSpline":
        return (np.where(q < 1, 1 - 1.5 * q**2 + 0.75 * q**3, 0.25 * cut(2)**3),
                np.where(q < 1, -3 * q + 2.25 * q**2, -0.75 * cut(2)**2))
    if name == "QuinticSpline":
        return cut(3)**5 - 6 * cut(2)**5 + 15 * cut(1)**5, -5 * cut(3)**4 + 30 * cut(2)**4 - 75 * cut(1)**4
    s = cut(2) / 2
    return (s**3 * (1 + 1.5 * q), -3 * q * s**2) if dimension == 1 else (s**4 * (1 + 2 * q), -5 * q * s**3)


def harmonic(a, b):
    return np.where((a > 0) & (b > 0), 2 * a * b / np.maximum(a + b, 1e-300), 0)


def dot(a, b):
    return (a * b).sum(axis=-1)


class Reference:
    """Material constants are columns, so that `x` is that of the receiver and `x.T` that of the partner."""

    def __init__(self, sph, materials, is_fluid, x, v, gravity, period):
        self.sph, self.fluid, self.x, self.v, self.gravity, self.period = sph, is_fluid, x, v, gravity, period
        self.d = int(sph["KERNEL_SPACE_DIM"][6])
        self.support = 3 if sph["KERNEL"] == "QuinticSpline" else 2
        self.of = lambda key: np.array([[material.get(key, 1.0)] for material in materials], dtype=float)
        self.rho0, self.radius = self.of("INITDENSITY"), self.of("INITRADIUS")
        self.m = self.rho0 * sph["INITIALPARTICLESPACING"] ** self.d
        self.c = np.sqrt(self.of("BULK_MODULUS") / self.rho0)
        self.rho = self.rho0.copy()
        self.has_transport = sph["TRANSPORTVELOCITYFORMULATION"] != "NoTransportVelocity"
        self.u, self.a, self.a_transport = v.copy(), np.zeros_like(v), np.zeros_like(v)

    def kernel(self, radius):
        h = radius / self.support
        w, slope = shape(self.sph["KERNEL"], self.d, self.r / h)
        factor = NORMALISATION[self.sph["KERNEL"]][self.d - 1] / h**self.d
        return factor * w, factor / h * slope

    def pressure(self, rho):
        if self.sph["EQUATIONOFSTATE"] == "IdealGas":
            return self.c**2 * rho
        gamma = self.of("EXPONENT")
        return self.c**2 * self.rho0 / gamma * ((rho / self.rho0)**gamma - self.of("REFDENSFAC"))

    def density(self, p):
        if self.sph["EQUATIONOFSTATE"] == "IdealGas":
            return p / self.c**2
        gamma = self.of("EXPONENT")
        return self.rho0 * np.abs(p * gamma / (self.c**2 * self.rho0) + self.of("REFDENSFAC"))**(1 / gamma)

    def find_pairs(self):
        offset = self.x[:, None] - self.x[None]
        self.offset = offset - self.period * np.round(offset / np.where(self.period > 0, self.period, 1))
        self.r = np.linalg.norm(self.offset, axis=-1)
        self.near = (self.r > 0) & (self.r < np.minimum(self.radius, self.radius.T))
        self.e = self.offset / np.where(self.r > 0, self.r, 1)[..., None]
        w, slope = self.kernel(self.radius)
        self.w_self, self.w, self.slope = w.diagonal()[:, None], w * self.near, slope * self.near

    def diffusion(self, dt):
        delta, u_ij = self.sph["DENSITY_DIFFUSION"], self.u[:, None] - self.u[None]
        excess = self.rho.T - self.rho + self.rho.T * dot(self.gravity, self.offset) / self.c**2
        q = (np.arange(20000) + 0.5) / 20000 * self.support
        shells = shape(self.sph["KERNEL"], self.d, q)[0] * q**(self.d - 1)
        variance = (self.radius / self.support)**2 * (shells @ q**2) / (self.d * shells.sum())
        lag = dot(u_ij, u_ij) - dot(u_ij, self.offset)**2 / variance
        terms = 2 * delta * self.radius / self.support * self.c * excess + self.rho * dt / 2 * lag
        is_alike = self.fluid & (self.rho0 == self.rho0.T) & (delta > 0)
        gradient = self.slope / np.where(self.near, self.r, 1)
        return -(is_alike * terms * self.m.T / self.rho.T * gradient).sum(axis=1, keepdims=True)

    def weights(self):
        if self.sph["DENSITYEVALUATION"] != "DensityIntegration" or "Adami" not in self.sph["MOMENTUMFORMULATION"]:
            return 1
        other = np.where(self.fluid, self.rho0.T, self.rho0[self.fluid].max())
        return 2 * other / (self.rho0 + other)

    def find_density(self, dt):
        def volumes():
            return self.m.T / np.where(self.fluid, self.rho.T, self.rho0.T)

        scheme, correction = self.sph["DENSITYEVALUATION"], self.sph["DENSITYCORRECTION"]
        if scheme != "DensitySummation":
            recession = dot(self.e, self.u[:, None] - self.u[None])
            released = ~self.fluid & (self.pressure(self.rho) <= 0) & (not self.sph["BOUNDARYPARTICLESUCTION"])
            terms = self.weights() * volumes() * self.slope * recession
            rate = (terms * ~released).sum(axis=1) + np.maximum((terms * released).sum(axis=1), 0)
            self.rho = self.rho * (1 + dt * rate[:, None]) + dt * self.diffusion(dt)
        if scheme != "DensityIntegration":
            summed = self.m * (self.w_self + self.w.sum(axis=1, keepdims=True))
            colour = self.m / self.rho * self.w_self + (volumes() * self.w).sum(axis=1, keepdims=True)
            corrected = {"NoCorrection": summed, "InteriorCorrection": self.rho,
                         "NormalizedCorrection": summed / colour,
                         "RandlesCorrection": summed + self.density(0) * (1 - colour)}[correction]
            self.rho = np.where(colour >= 1, summed, corrected)
        self.p = self.pressure(self.rho)

    def find_wall_states(self):
        w = self.w * self.fluid * (self.sph["BOUNDARYPARTICLEFORMULATION"] == "AdamiBoundaryFormulation")
        total = w.sum(axis=1, keepdims=True)
        w = w / np.where(total > 0, total, 1)
        felt_gravity = (self.gravity - self.a)[:, None]
        by_volume = w / self.rho.T / np.maximum((w / self.rho.T).sum(axis=1, keepdims=True), 1e-300)
        self.p_wall = (by_volume * (self.p.T + self.rho.T * dot(felt_gravity, self.offset))).sum(axis=1)
        if not self.sph["BOUNDARYPARTICLESUCTION"]:
            self.p_wall = np.maximum(self.p_wall, 0)
        self.v_wall = np.where(total > 0, 2 * self.v - w @ self.v, 0)

    def find_accelerations(self):
        def partner(own):
            return np.where(self.fluid, own.T, own)

        def summed(weight, vector):
            return (np.where(self.near, weight, 0)[..., None] * vector).sum(axis=1)

        m_i, m_j, rho_i, p_i, e, r = self.m, partner(self.m), self.rho, self.p, self.e, self.r
        p_j = np.where(self.fluid, self.p.T, self.p_wall)
        rho_j = np.where(self.fluid, self.rho.T, self.density(self.p_wall[None]))
        v_i, v_j = self.v[:, None], np.where(self.fluid[:, None], self.v, self.v_wall)[None]
        drift = (self.u - self.v) * self.fluid[:, None]
        drift_i, drift_j, recession = dot(drift[:, None], e), dot(drift[None], e), dot(v_i - v_j, e)
        viscous = self.fluid | (self.sph["BOUNDARYPARTICLEINTERACTION"] == "NoSlipBoundaryParticle")
        eta, zeta = (viscous * harmonic(self.of(key), partner(self.of(key)))
                     for key in ("DYNAMIC_VISCOSITY", "BULK_VISCOSITY"))
        if self.sph["MOMENTUMFORMULATION"].startswith("Adami"):
            kappa = ((m_i / rho_i)**2 + (m_j / rho_j)**2) * self.slope / m_i
            pressure, background, pushed_mass = (rho_j * p_i + rho_i * p_j) / (rho_i + rho_j), kappa, m_i
            hydrostatic = 2 / (1 / rho_i + 1 / rho_j) * dot(self.gravity, self.offset)
            pressure = pressure + ~self.fluid * (self.weights() - 1) / 2 * (p_i - p_j - hydrostatic)
            a = summed(kappa * eta / r, v_i - v_j)
            a += summed(kappa * rho_i * drift_i / 2, v_i) + summed(kappa * rho_j * drift_j / 2, v_j)
        else:
            kappa, pushed_mass = m_j * self.slope, m_j
            pressure, background = p_i / rho_i**2 + p_j / rho_j**2, kappa * (1 / rho_i**2 + 1 / rho_j**2)
            shear = kappa / (rho_i * rho_j * r)
            a = summed(shear * (5 * eta / 3 - zeta), v_i - v_j)
            a += summed(shear * (self.d + 2) * (eta / 3 + zeta) * recession, e)
            a += summed(kappa * drift_i / rho_i, v_i) + summed(kappa * drift_j / rho_j, v_j)
        if self.sph["BOUNDARYPARTICLEREPULSION"]:
            spacing = self.sph["INITIALPARTICLESPACING"]
            a += summed(~self.fluid * 0.5 * self.c**2 / spacing * np.maximum(1 - r / (0.8 * spacing), 0)**2, e)
        if not self.sph["BOUNDARYPARTICLESUCTION"]:
            pressure = np.where(self.fluid, pressure, np.maximum(pressure, 0))
        if self.sph["ARTIFICIAL_VISCOSITY_APPROACHING_ONLY"]:
            recession = np.minimum(recession, 0)
        h, c = (self.radius + partner(self.radius)) / (2 * self.support), (self.c + partner(self.c)) / 2
        artificial = viscous * self.of("ARTIFICIAL_VISCOSITY") * m_j * self.slope * h * c * r * recession
        a += summed(artificial / ((rho_i + rho_j) / 2 * (r**2 + 0.01 * h**2)) - kappa * pressure, e)
        self.a[self.fluid] = (self.gravity + a)[self.fluid]

        push = background * self.of("BACKGROUNDPRESSURE")
        if self.sph["TRANSPORTVELOCITYFORMULATION"].startswith("Generalized"):
            strength = np.minimum(10 * np.abs(p_i), self.of("BACKGROUNDPRESSURE"))
            push = strength * pushed_mass / rho_i**2 * self.kernel(self.radius / self.support)[1]
        self.a_transport = -summed(push, e) * self.has_transport

    def find_forces(self, dt):
        with np.errstate(divide="ignore", invalid="ignore"):
            self.find_pairs()
            self.find_density(dt)
            self.find_wall_states()
            self.find_accelerations()

    def run(self, steps, dt, wall_acceleration):
        """Velocity Verlet. The walls start at rest and accelerate uniformly, which it integrates exactly."""
        self.a[~self.fluid] = wall_acceleration
        self.find_forces(0)
        for _ in range(steps):
            self.v = self.v + dt / 2 * self.a
            self.u = self.v + dt / 2 * self.a_transport * self.fluid[:, None]
            self.x = self.x + dt * self.u
            self.find_forces(dt)
            self.v = self.v + dt / 2 * self.a
        return self
