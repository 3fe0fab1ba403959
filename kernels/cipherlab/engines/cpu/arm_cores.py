"""Names for ARM cores, which Linux reports only by number."""

import re

_MAKERS = {
    0x41: "Arm",
    0x46: "Fujitsu",
    0x48: "HiSilicon",
    0x4E: "NVIDIA",
    0x51: "Qualcomm",
    0x61: "Apple",
    0x6D: "Microsoft",
    0xC0: "Ampere",
}
_ARM_PARTS = {
    0xD03: "Cortex-A53",
    0xD05: "Cortex-A55",
    0xD07: "Cortex-A57",
    0xD08: "Cortex-A72",
    0xD0B: "Cortex-A76",
    0xD0C: "Neoverse N1",
    0xD40: "Neoverse V1",
    0xD49: "Neoverse N2",
    0xD4F: "Neoverse V2",
    0xD84: "Neoverse V3",
    0xD8E: "Neoverse N3",
}


def arm_model(cpuinfo: str) -> str | None:
    """Each kind of core in the text of /proc/cpuinfo, or None if it lists no ARM core."""
    makers, parts = (
        [int(number, 16) for number in re.findall(rf"CPU {field}\s*: (0x[0-9a-f]+)", cpuinfo)]
        for field in ("implementer", "part")
    )
    return " + ".join(dict.fromkeys(map(_name, makers, parts))) or None


def _name(maker: int, part: int) -> str:
    known = _ARM_PARTS.get(part) if _MAKERS.get(maker) == "Arm" else None
    return f"{_MAKERS.get(maker, f'Implementer {maker:#x}')} {known or f'part {part:#x}'}"
