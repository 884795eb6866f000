// The four-state twin of core_harness.cpp, which describes the orders and the reports.
// Define BENCH_CORE as the name of the top module. FAULT names the first output that is X or Z after reset.
module core_bench;
  localparam [31:0] STDIN = 32'h8000_0000, STDOUT = 32'h8000_0001;
  localparam [7:0] FRAME_END = 8'hc0;

  reg clk = 0, rst = 0, s_axis_tvalid = 0, m_axis_tready = 0;
  reg [7:0] s_axis_tdata = 0;
  wire s_axis_tready, m_axis_tvalid;
  wire [7:0] m_axis_tdata;

  `BENCH_CORE core (
      .clk(clk),
      .rst(rst),
      .s_axis_tdata(s_axis_tdata),
      .s_axis_tvalid(s_axis_tvalid),
      .s_axis_tready(s_axis_tready),
      .m_axis_tdata(m_axis_tdata),
      .m_axis_tvalid(m_axis_tvalid),
      .m_axis_tready(m_axis_tready)
  );

  // A ring of bytes to send, larger than any core's buffer after SLIP coding.
  reg [7:0] pending[0:262143];
  reg [17:0] head = 0, tail = 0;
  // At most one byte arrives in a cycle, and no order runs for more cycles than this holds.
  reg [7:0] received[0:65535];
  reg [31:0] noise, stall, reset, replies, limit, count, value, cycles, frames, length, index;
  reg offering = 0, in_frame = 0;
  reg [8*13-1:0] fault;

  task clock_edge;
    begin
      clk = 1;
      #1 clk = 0;
    end
  endtask

  task reset_core;
    begin
      head = tail;
      {offering, in_frame, s_axis_tvalid, m_axis_tready} = 0;
      rst = 1;
      #1 clock_edge;
      rst = 0;
    end
  endtask

  task drive_inputs;
    begin
      if (stall != 0) begin
        noise = noise ^ (noise << 13);
        noise = noise ^ (noise >> 17);
        noise = noise ^ (noise << 5);
      end
      offering = offering || (head != tail && noise[7:0] >= stall);
      s_axis_tvalid = offering;
      s_axis_tdata = offering ? pending[head] : noise[31:24];
      m_axis_tready = noise[15:8] >= stall;
    end
  endtask

  task sample_outputs;
    if (^s_axis_tready === 1'bx) fault = "s_axis_tready";
    else if (^m_axis_tvalid === 1'bx) fault = "m_axis_tvalid";
    else if (^m_axis_tdata === 1'bx) fault = "m_axis_tdata";
    else begin
      if (offering && s_axis_tready) begin
        head = head + 1;
        offering = 0;
      end
      if (m_axis_tvalid && m_axis_tready) begin
        received[length] = m_axis_tdata;
        length = length + 1;
        if (in_frame && m_axis_tdata == FRAME_END) frames = frames + 1;
        in_frame = m_axis_tdata != FRAME_END;
      end
    end
  endtask

  initial begin
    if (!$value$plusargs("seed=%d", noise)) noise = 1;
    if (!$value$plusargs("stall=%d", stall)) stall = 0;
    while ($fscanf(STDIN, "%h %h %h %h", reset, replies, limit, count) == 4) begin
      if (reset) reset_core;
      repeat (count)
        if ($fscanf(STDIN, "%h", value) == 1) begin
          pending[tail] = value[7:0];
          tail = tail + 1;
        end

      {frames, length} = 0;
      fault = "-";
      for (cycles = 0; frames < replies && cycles < limit && fault == "-"; cycles = cycles + 1) begin
        drive_inputs;
        #1 sample_outputs;
        clock_edge;
      end

      $write("\n@bench %0h %0s ", cycles + reset, fault);
      for (index = 0; index < length; index = index + 1) $write("%h", received[index]);
      $write("\n");
      $fflush(STDOUT);
    end
    $finish;
  end
endmodule
