"""Runs a search through the axi-stream top. Usage: python test_search.py FOLDER"""

import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge


async def send(dut, packet):
    for index, byte in enumerate(packet):
        dut.s_axis_tdata.value = byte
        dut.s_axis_tlast.value = index == len(packet) - 1
        dut.s_axis_tvalid.value = 1
        await RisingEdge(dut.clk)
        while not dut.s_axis_tready.value:
            await RisingEdge(dut.clk)
    dut.s_axis_tvalid.value = 0


async def receive(dut):
    """One packet, as a DMA would take it: up to tlast."""
    packet = bytearray()
    while True:
        await RisingEdge(dut.clk)
        if dut.m_axis_tvalid.value:
            packet.append(int(dut.m_axis_tdata.value))
            if dut.m_axis_tlast.value:
                return bytes(packet)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def finds_the_smothered_mate(dut):
    import cassius_client

    dut.rst.value = 1
    dut.s_axis_tvalid.value = 0
    dut.m_axis_tready.value = 1
    cocotb.start_soon(Clock(dut.clk, 10, "ns").start())
    await ClockCycles(dut.clk, 2)
    dut.rst.value = 0

    for tag, depth in enumerate([1, 2]):
        request = cassius_client.search("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", depth)
        await send(dut, request.encode(tag))
        result = request.decode(await receive(dut), tag)
        dut._log.info(result)
        assert (result.best_move, result.mate) == ("g5f7", 1)


if __name__ == "__main__":
    from cocotb_tools.runner import get_results, get_runner

    folder = Path(sys.argv[1]).resolve()
    sys.path.append(str(folder))
    runner = get_runner("icarus")
    sources = [folder / name for name in (folder / "files.f").read_text().split()]
    runner.build(sources=sources, hdl_toplevel="cassius_axi_stream", build_dir=folder / "cocotb", always=True)
    tests, failures = get_results(runner.test(hdl_toplevel="cassius_axi_stream", test_module=Path(__file__).stem))
    sys.exit(0 if tests > 0 and failures == 0 else 1)
