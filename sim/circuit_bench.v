// The four-state twin of circuit_harness.cpp, which describes the orders and the reports.
// Define BENCH_INPUTS and BENCH_OUTPUTS as the widths of the wrapper's two vectors.
module circuit_bench;
  localparam [31:0] STDIN = 32'h8000_0000, STDOUT = 32'h8000_0001;

  reg clk = 0;
  reg [`BENCH_INPUTS-1:0] inputs = 0, ordered;
  wire [`BENCH_OUTPUTS-1:0] outputs;
  reg [`BENCH_OUTPUTS-1:0] watched;
  reg [63:0] most, edges;
  integer count, place, scanned;

  circuit_wrapper wrapper (
      .clk(clk),
      .inputs(inputs),
      .outputs(outputs)
  );

  initial begin
    while ($fscanf(STDIN, "%d %d", most, count) == 2) begin
      watched = 0;
      repeat (count) begin
        scanned = $fscanf(STDIN, "%d", place);
        watched[place] = 1;
      end
      scanned = $fscanf(STDIN, "%b", ordered);
      inputs = ordered;
      #1 edges = 0;
      while (edges < most && (edges == 0 || (outputs & watched) === 0)) begin
        clk = 1;
        #1 clk = 0;
        #1 edges = edges + 1;
      end
      $write("\n@bench %0d %b\n", edges, outputs);
      $fflush(STDOUT);
    end
    $finish;
  end
endmodule
