from random import Random

from PIL import Image

from hardware.virtual.bench import VirtualBench
from hardware.wiring import DisplayWiring, MatrixWiring

BUTTON, BUZZER = 17, 18


def bench_with(matrix=None, display=None, **options):
    matrix, display = matrix or MatrixWiring(), display or DisplayWiring()
    return VirtualBench(matrix, display, BUTTON, BUZZER, **options)


def noise(size, seed=0):
    return Image.frombytes("1", size, Random(seed).randbytes(size[0] * size[1] // 8))


def lit(picture):
    width, height = picture.size
    return {(x, y) for x in range(width) for y in range(height) if picture.getpixel((x, y))}


class Listener:
    def __init__(self):
        self.edges = []

    def edge(self, down, at):
        self.edges.append((down, at))
