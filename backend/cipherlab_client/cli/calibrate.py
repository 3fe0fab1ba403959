"""`cipherlab calibrate`."""

from rich.table import Table

from cipherlab_client.cli import options
from cipherlab_client.cli.terminal import results


def calibrate(device: options.Gpu = 0, as_json: options.Json = False) -> None:
    """Measure this host's GPU's ceilings, which tuned points are compared with."""
    from cipherlab.engines.cuda.calibration import calibrate_device

    found = calibrate_device(device)
    if as_json:
        print(found.model_dump_json(indent=2))
        return
    table = Table("ceiling", box=None, pad_edge=False)
    table.add_column("10^9/s", justify="right")
    table.add_column("")
    for name, rate, unit in (
        ("integer", found.logic_per_second, "logic instructions"),
        ("shared-memory", found.lookups_per_second, "look-ups"),
        ("memory", found.memory_bytes_per_second, "bytes, read plus written"),
        ("host-link", found.upload_bytes_per_second, "bytes to the device"),
        ("", found.download_bytes_per_second, "bytes to the host"),
        ("", found.duplex_bytes_per_second, "bytes each way at once"),
    ):
        table.add_row(name, f"{rate / 1e9:,.1f}", unit)
    results.print(f"{found.model}, measured in {found.seconds:.2f} s with checked output", table)
