// The four-state twin of circuit_harness.cpp, which describes the orders and the reports.
// Define BENCH_INPUTS and BENCH_OUTPUTS as the widths of the wrapper's two vectors.
module circuit_bench;
  localparam [31:0] STDIN = 32'h8000_0000, STDOUT = 32'h8000_0001;

  reg clk = 0;
  reg [`BENCH_INPUTS-1:0] inputs = 0, ordered;
  wire [`BENCH_OUTPUTS-1:0] outputs;
  reg [63:0] edges;

  circuit_wrapper wrapper (
      .clk(clk),
      .inputs(inputs),
      .outputs(outputs)
  );

  initial begin
    while ($fscanf(STDIN, "%d %b", edges, ordered) == 2) begin
      inputs = ordered;
      repeat (edges) begin
        #1 clk = 1;
        #1 clk = 0;
      end
      #1 $write("\n@bench %b\n", outputs);
      $fflush(STDOUT);
    end
    $finish;
  end
endmodule
