"""Makes one animation of the pictures of a run. Several series stand one above the other."""
import argparse
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from sluice.errors import InputError
from sluice.results import runs_under

Series = dict[int, Path]  # by step


def find_series(prefix: Path) -> dict[str, Series]:
    """A continuation takes over from its first picture on."""
    found: dict[str, Series] = {}
    for run in runs_under(prefix):
        own: dict[str, Series] = {}
        for path in Path(f"{run}-pictures").glob("*.png"):
            if parts := re.fullmatch(r"(.+)-(\d+)", path.stem):
                own.setdefault(parts[1], {})[int(parts[2])] = path
        for name, series in own.items():
            found[name] = {step: path for step, path in found.get(name, {}).items() if step < min(series)} | series
    if not found:
        raise InputError(f"the run '{prefix}' has no pictures; run it with --set 'PICTURES={{NAME: film}}', or give "
                         "its file that section")
    return dict(sorted(found.items()))


def compose(all_series: list[Series]) -> Iterator[Image.Image]:
    """At every step that any series has, the latest picture of each. Video needs even sizes."""
    shown = [Image.open(series[min(series)]).convert("RGB") for series in all_series]
    tops = [0, *itertools.accumulate(image.height for image in shown)]
    width, height = (size + size % 2 for size in (max(image.width for image in shown), tops[-1]))
    for step in sorted(set().union(*all_series)):
        frame = Image.new("RGB", (width, height), "white")
        for k, series in enumerate(all_series):
            if step in series:
                shown[k] = Image.open(series[step]).convert("RGB")
            frame.paste(shown[k], ((width - shown[k].width) // 2, tops[k]))
        yield frame


def write_video(frames: Iterator[Image.Image], output: Path, rate: float) -> None:
    first = next(frames)
    command = ["ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s",
               f"{first.width}x{first.height}", "-r", str(rate), "-i", "-", "-pix_fmt", "yuv420p", f"file:{output}"]
    try:
        with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
            assert encoder.stdin is not None
            encoder.stdin.writelines(frame.tobytes() for frame in itertools.chain([first], frames))
    except FileNotFoundError as error:
        raise InputError(f"{output.suffix} needs the program ffmpeg; .gif and .webp do not") from error
    if encoder.returncode != 0:
        raise OSError(f"ffmpeg could not write {output}")


def animate(prefix: Path, output: Path, names: list[str] | None = None, rate: float = 12.5) -> None:
    """`rate` is in frames per second."""
    found = find_series(prefix)
    for name in set(names or []) - set(found):
        raise InputError(f"the run has no pictures '{name}'; it has {', '.join(found)}")
    if not 0.1 <= rate <= 50:
        raise InputError(f"expected from 0.1 to 50 frames per second, found {rate:g}")
    if output.suffix.lower() not in (".gif", ".webp", ".mp4", ".webm"):
        raise InputError(f"expected a name that ends in .gif, .webp, .mp4 or .webm, found '{output}'")
    frames = compose([found[name] for name in names or found])
    output.parent.mkdir(parents=True, exist_ok=True)
    if output.suffix.lower() in (".mp4", ".webm"):
        write_video(frames, output, rate)
    else:
        next(frames).save(output, save_all=True, append_images=frames, duration=round(1000 / rate), loop=0)


def main() -> int:
    parser = argparse.ArgumentParser("sluice-animate", description=__doc__)
    parser.add_argument("prefix", type=Path, metavar="PREFIX", help="of the run, such as output/dam")
    parser.add_argument("-o", "--output", type=Path, help="a .gif, .webp, .mp4 or .webm file; default: PREFIX.gif")
    parser.add_argument("--pictures", nargs="+", metavar="NAME", help="the series to show; default: all")
    parser.add_argument("--rate", type=float, default=12.5, help="frames per second; default: 12.5")
    arguments = parser.parse_args()
    output = arguments.output or Path(f"{arguments.prefix}.gif")
    try:
        animate(arguments.prefix, output, arguments.pictures, arguments.rate)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
