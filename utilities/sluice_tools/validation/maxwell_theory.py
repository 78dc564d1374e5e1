"""Closed forms for electromagnetic waves. Phasors go with exp(-i omega t)."""
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from sluice.tables import Numbers

LIGHT, EPSILON0 = 299792458.0, 8.8541878128e-12
IMPEDANCE = 1 / (LIGHT * EPSILON0)
Complexes = NDArray[np.complex128]


def conducting(frequency: Any, permittivity: float, conductivity: float) -> Complexes:
    return np.asarray(permittivity + 1j * conductivity / (2 * np.pi * frequency * EPSILON0))


def _slab(frequency: Any, permittivity: Any, thickness: float, width: float) -> tuple[Complexes, Complexes, Complexes]:
    """The wavenumber inside, the reflection of one face, and the factor of one passage."""
    outside, inside = (np.sqrt(value * (2 * np.pi * frequency / LIGHT)**2 - (np.pi / width)**2 + 0j)
                       for value in (1, permittivity))
    return inside, (outside - inside) / (outside + inside), np.exp(1j * inside * thickness)


def slab(frequency: Any, permittivity: Any, thickness: float, width: float = np.inf) -> tuple[Numbers, Numbers]:
    """Reflectance and transmittance of a slab that is met head-on, or that fills a guide of this width."""
    _, face, passage = _slab(frequency, permittivity, thickness, width)
    echoes = 1 - (face * passage)**2
    reflected, transmitted = face * (1 - passage**2) / echoes, (1 - face**2) * passage / echoes
    return np.asarray(abs(reflected)**2), np.asarray(abs(transmitted)**2)


def field_in_slab(frequency: float, permittivity: Any, thickness: float, depth: Numbers) -> Complexes:
    """For an incident wave of amplitude 1."""
    wavenumber, face, passage = _slab(frequency, permittivity, thickness, np.inf)
    ahead = np.exp(1j * wavenumber * depth)
    return np.asarray((1 + face) * (ahead - face * passage**2 / ahead) / (1 - (face * passage)**2))


def mie(frequency: float, permittivity: Any, radius: float) -> tuple[float, float]:
    """The cross-sections of a sphere for scattering and absorption, over its outline (Bohren & Huffman 1983)."""
    size, index, order = 2 * np.pi * frequency * radius / LIGHT, np.sqrt(complex(permittivity)), np.arange(1, 25)

    def riccati(bessel: Any, argument: complex) -> tuple[Complexes, Complexes]:
        return argument * bessel(order, argument), bessel(order, argument) + argument * bessel(order, argument, True)

    (inner, inner_slope), (regular, regular_slope) = (riccati(special.spherical_jn, x) for x in (index * size, size))
    singular, singular_slope = riccati(special.spherical_yn, size)
    outgoing, outgoing_slope = regular + 1j * singular, regular_slope + 1j * singular_slope
    terms = [(m * inner * regular_slope - regular * inner_slope) / (m * inner * outgoing_slope - outgoing * inner_slope)
             for m in (index, 1 / index)]
    scattered = sum(2 / size**2 * np.sum((2 * order + 1) * abs(term)**2) for term in terms)
    return float(scattered), float(sum(2 / size**2 * np.sum((2 * order + 1) * term.real) for term in terms) - scattered)


def cavity_on_grid(mode: tuple[int, ...], size: tuple[float, ...], spacing: float, courant: float) -> float:
    """The frequency that Yee's scheme gives a mode of a metal box."""
    sines = sum(np.sin(np.pi * number * spacing / length / 2)**2 for number, length in zip(mode, size))
    return float(np.arcsin(courant * np.sqrt(sines)) * LIGHT / (np.pi * courant * spacing))


def rod_mode(order: int, index: float, radius: float, guess: float) -> tuple[float, float]:
    """Frequency and Q of a mode that runs around a dielectric rod, with H along its axis."""
    size = optimize.newton(lambda x: special.jvp(order, index * x) * special.hankel1(order, x)
                           - index * special.jv(order, index * x) * special.h1vp(order, x),
                           complex(2 * np.pi * guess * radius / LIGHT), tol=1e-12)
    return float(size.real * LIGHT / (2 * np.pi * radius)), float(-size.real / (2 * size.imag))
