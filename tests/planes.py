"""Bitsets and planes, built and read one row at a time."""


def as_rows(rows):
    return sum(1 << row for row in set(rows))


def as_set(rows):
    return {row for row in range(rows.bit_length()) if rows >> row & 1}


def as_planes(numbers):
    bits = range(max(numbers, default=0).bit_length())
    return [as_rows(row for row, n in enumerate(numbers) if n >> bit & 1) for bit in bits]


def numbers_of(planes, size):
    return [sum((p >> row & 1) << bit for bit, p in enumerate(planes)) for row in range(size)]


def ids_of(index, rows):
    return {index.ids[row] for row in as_set(rows)}
