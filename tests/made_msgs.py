"""Small Outlook messages, written to [MS-CFB] and [MS-OXMSG], since Outlook runs nowhere here."""

import struct

_NONE, _END = 0xFFFFFFFF, 0xFFFFFFFE


def properties(values, header):
    """A storage's streams. Values are strings, bytes, or a time in Windows' ticks."""
    streams, table = {}, bytes(header)
    for tag, value in values.items():
        kind = {str: 0x1F, bytes: 0x102, int: 0x40}[type(value)]
        table += struct.pack("<HHIQ", kind, tag, 6, value if kind == 0x40 else len(value))
        if kind != 0x40:
            data = value.encode("utf-16-le") if kind == 0x1F else value
            streams[f"__substg1.0_{tag:04X}{kind:04X}"] = data
    return {**streams, "__properties_version1.0": table}


def compound_file(root):
    """`root` maps names to bytes (under 4,096 each) or to further such maps."""
    entries, small, chains = [], bytearray(), []

    def add(name, content, sibling):
        index, child, start = len(entries), _NONE, _END
        entries.append(None)
        if isinstance(content, dict):
            for inner in content.items():
                child = add(*inner, child)
        elif content:
            start, count = len(chains), -(-len(content) // 64)
            chains.extend([*range(start + 1, start + count), _END])
            small.extend(content.ljust(64 * count, b"\0"))
        kind, size = (1, 0) if isinstance(content, dict) else (2, len(content))
        entries[index] = [name, kind, sibling, child, start, size]
        return index

    add("Root Entry", root, _NONE)
    entries[0][1], entries[0][4:] = 5, [1, len(small)]
    directory = b"".join(
        struct.pack("<64sHBBIII36xIQ", n.encode("utf-16-le"), 2 * len(n) + 2, k, 1, _NONE, *rest)
        for n, k, *rest in entries
    )
    sectors, table, starts = b"", [0xFFFFFFFD], []
    for part in (bytes(small), struct.pack(f"<{len(chains)}I", *chains), directory):
        starts.append(len(table))
        count = -(-len(part) // 512)
        table += [*range(len(table) + 1, len(table) + count), _END]
        sectors += part.ljust(512 * count, b"\0")
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10xIIIIIIIII",
        *(0x3E, 3, 0xFFFE, 9, 6, 1, starts[2], 0, 4096, starts[1], starts[2] - starts[1]),
        *(_END, 0, 0),
    )
    fat = struct.pack(f"<{len(table)}I", *table)
    return header.ljust(512, b"\xff") + fat.ljust(512, b"\xff") + sectors
