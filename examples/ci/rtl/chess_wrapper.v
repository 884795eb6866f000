// The core behind a register on its requests and, with REGISTER_REPLIES, one on its replies.
// A wrapper may hold anything, so long as it has the core's ports.
module chess_wrapper (
    input  wire       clk,
    input  wire       rst,
    input  wire [7:0] s_axis_tdata,
    input  wire       s_axis_tvalid,
    output wire       s_axis_tready,
    output wire [7:0] m_axis_tdata,
    output wire       m_axis_tvalid,
    input  wire       m_axis_tready
);
  wire [7:0] request_data, reply_data;
  wire request_valid, request_ready, reply_valid, reply_ready;

  stream_register requests (
      .clk(clk), .rst(rst),
      .in_data(s_axis_tdata), .in_valid(s_axis_tvalid), .in_ready(s_axis_tready),
      .out_data(request_data), .out_valid(request_valid), .out_ready(request_ready)
  );

  cassius_core chess (
      .clk(clk), .rst(rst),
      .s_axis_tdata(request_data), .s_axis_tvalid(request_valid), .s_axis_tready(request_ready),
      .m_axis_tdata(reply_data), .m_axis_tvalid(reply_valid), .m_axis_tready(reply_ready)
  );

`ifdef REGISTER_REPLIES
  stream_register replies (
      .clk(clk), .rst(rst),
      .in_data(reply_data), .in_valid(reply_valid), .in_ready(reply_ready),
      .out_data(m_axis_tdata), .out_valid(m_axis_tvalid), .out_ready(m_axis_tready)
  );
`else
  assign {m_axis_tdata, m_axis_tvalid, reply_ready} = {reply_data, reply_valid, m_axis_tready};
`endif
endmodule
