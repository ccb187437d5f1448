import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import messages
from firmware_bridge.framing import MAX_MESSAGE, Parser, frame

any_message = st.binary(min_size=1, max_size=MAX_MESSAGE)
# Bytes at random would hardly ever look like the start or the end of a frame.
rubbish = st.lists(
    st.binary() | st.sampled_from([b"#", b"\r", b"\n", b"=", b"QUJD", b"A" * 600])
).map(b"".join)


def test_the_frames_that_never_change():
    # Worked out with gzip's CRC and coreutils' base64.
    assert frame(messages.HELLO.pack(1, 0x01020304)) == b"#SAEABAMCAd9Mwek=\r\n"
    assert frame(messages.WELCOME.pack(1, 0x01020304, 0x0A0B0C0D)) == b"#VwEABAMCAQ0MCwrFn5vo\r\n"
    assert frame(messages.LEAVE) == b"#UWZsYXNo79L8Hw==\r\n"


@given(st.lists(st.tuples(rubbish, any_message)), st.integers(1, 600))
def test_messages_are_found_among_any_bytes_however_split(parts, size):
    stream = b"".join(junk + frame(message) for junk, message in parts)
    parser = Parser()
    found = [m for at in range(0, len(stream), size) for m in parser.feed(stream[at : at + size])]
    assert found == [message for _, message in parts]


@given(st.lists(rubbish))
def test_any_bytes_raise_nothing_and_leave_at_most_a_frame(pieces):
    parser = Parser()
    for piece in pieces:
        assert parser.feed(piece) == []
        assert sum(map(len, vars(parser).values())) <= len(frame(bytes(MAX_MESSAGE)))


def test_a_frame_without_end_takes_no_memory():
    parser = Parser()
    parser.feed(b"#")
    tracemalloc.start()
    try:
        for _ in range(10_000):
            parser.feed(b"A" * 100)
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 100_000


@given(any_message, st.data())
def test_damage_never_makes_another_message(message, data):
    framed = frame(message)
    at = data.draw(st.integers(0, len(framed) - 1))
    damaged = framed[:at] + data.draw(st.binary(max_size=2)) + framed[at + 1 :]
    assert Parser().feed(damaged) in ([], [message])


@given(any_message)
def test_a_frame_is_a_comment_to_a_prompt(message):
    line = frame(message).removesuffix(b"\r\n").decode("ascii")
    assert line.startswith("#")
    assert line.isprintable()


def test_the_length_limit():
    assert Parser().feed(frame(bytes(MAX_MESSAGE))) == [bytes(MAX_MESSAGE)]
    for size in 0, MAX_MESSAGE + 1:
        with pytest.raises(ValueError, match="1 to 380 bytes"):
            frame(bytes(size))
