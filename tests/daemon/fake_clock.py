"""A clock that moves when told, and runs the workers in turn instead of on threads."""

import heapq
import itertools
from collections import deque

from companion.daemon.clock import ThreadWorker


class FakeTimer:
    def __init__(self, call):
        self.call = call

    def cancel(self):
        self.call = None


class FakeWorker:
    def __init__(self, clock, step):
        self._clock, self._step = clock, step
        self._timer = None
        self._rung = False

    def wake(self):
        if not self._rung:
            self._rung = True
            self._clock.soon(self._run)

    def stop(self, last=None):
        self._step = None
        if last:
            last()

    def _run(self):
        self._rung = False
        if self._timer:
            self._timer.cancel()
        if self._step and (due := self._step(self._clock.now())) is not None:
            self._timer = self._clock.at(due, self._run)


class FakeClock:
    def __init__(self, threaded=()):
        """Workers named in `threaded` get a real thread, so that they can hang."""
        self.time = 1000.0
        self.stopped = False
        self._threaded = threaded
        self._ready = deque()
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def at(self, when, call):
        timer = FakeTimer(call)
        heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    def soon(self, call):
        self._ready.append(call)

    def worker(self, name, step):
        if name in self._threaded:
            return ThreadWorker(name, step, self.now, self._crash)
        return FakeWorker(self, step)

    def stop(self):
        self.stopped = True

    def advance(self, seconds=0.0):
        end = self.time + seconds
        for _ in range(1_000_000):
            if self._ready:
                self._ready.popleft()()
            elif self._timers and self._timers[0][0] <= end:
                when, _, timer = heapq.heappop(self._timers)
                self.time = max(self.time, when)
                if timer.call:
                    timer.call()
            else:
                self.time = end
                return
        raise AssertionError("the daemon never comes to rest")

    def _crash(self, error):
        def again():
            raise error

        self.soon(again)
