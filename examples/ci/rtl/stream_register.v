// One register in a stream of bytes, so that no path runs through it. It passes a byte every other cycle.
module stream_register (
    input  wire       clk,
    input  wire       rst,
    input  wire [7:0] in_data,
    input  wire       in_valid,
    output wire       in_ready,
    output reg  [7:0] out_data,
    output reg        out_valid,
    input  wire       out_ready
);
  assign in_ready = !out_valid;

  always @(posedge clk)
    if (rst) begin
      out_data  <= 8'd0;
      out_valid <= 1'b0;
    end else if (out_valid) begin
      out_valid <= !out_ready;
    end else if (in_valid) begin
      out_data  <= in_data;
      out_valid <= 1'b1;
    end
endmodule
