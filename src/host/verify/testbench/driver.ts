/** The part of the self-checking bench that is the same for every design: the clock, the streams and the checks. */

export interface DriverSizes {
  readonly requestBytes: number;
  readonly titleLength: number;
  readonly nameLength: number;
}

/** Declares the tasks `ask`, `check` and `skip`, and the count `requests`, for the vectors to use. */
export function driverText(core: string, { requestBytes, titleLength, nameLength }: DriverSizes): string {
  return `  localparam REQUEST_BYTES = ${requestBytes};
  localparam REPLY_BYTES = 4096;
  localparam [7:0] END = 8'hc0, ESCAPE = 8'hdb, ESCAPED_END = 8'hdc;

  reg clk = 1'b0;
  reg rst = 1'b1;
  reg [7:0] s_axis_tdata = 8'h00;
  reg s_axis_tvalid = 1'b0;
  wire s_axis_tready;
  wire [7:0] m_axis_tdata;
  wire m_axis_tvalid;
  reg m_axis_tready = 1'b0;

  ${core} core (
    .clk(clk),
    .rst(rst),
    .s_axis_tdata(s_axis_tdata),
    .s_axis_tvalid(s_axis_tvalid),
    .s_axis_tready(s_axis_tready),
    .m_axis_tdata(m_axis_tdata),
    .m_axis_tvalid(m_axis_tvalid),
    .m_axis_tready(m_axis_tready)
  );

  reg [8*${titleLength}-1:0] title;
  reg [7:0] reply [0:REPLY_BYTES-1];
  reg [31:0] crc;
  reg escaped, complete;
  integer length, place;
  integer requests = 0;
  integer cycles = 0;

  // Verilog-2005 cannot set the exit status. Define USE_FATAL for any other simulator that has $fatal.
  task give_up;
    begin
\`ifdef __ICARUS__
      $fatal(1);
\`elsif VERILATOR
      $fatal(1);
\`elsif USE_FATAL
      $fatal(1);
\`endif
      $finish;
      #1;
    end
  endtask

  task fail(input [8*48-1:0] reason);
    begin
      $display("FAIL: %0s: %0s", title, reason);
      give_up;
    end
  endtask

  // Inputs change and outputs are read while the clock is low, so nothing races with the rising edge.
  task tick;
    begin
      #5 clk = 1'b1;
      #5 clk = 1'b0;
      cycles = cycles + 1;
    end
  endtask

  task keep(input [7:0] value);
    begin
      if (length == REPLY_BYTES) fail("the reply does not end");
      reply[length] = value;
      length = length + 1;
      crc = crc ^ {24'h0, value};
      repeat (8) crc = (crc >> 1) ^ (crc[0] ? 32'hedb88320 : 32'h0);
    end
  endtask

  task receive(input [7:0] value);
    begin
      if (^value === 1'bx) fail("m_axis_tdata is X or Z");
      if (value == END) complete = length > 0;
      else if (escaped) keep(value == ESCAPED_END ? END : ESCAPE);
      else if (value != ESCAPE) keep(value);
      escaped = value == ESCAPE;
    end
  endtask

  // Sends a frame, whose first byte is its highest that is not zero, and takes the reply with some stalls.
  task ask(input [8*${titleLength}-1:0] what, input integer patience, input [8*REQUEST_BYTES-1:0] frame);
    integer unsent, deadline;
    begin
      title = what;
      requests = requests + 1;
      deadline = cycles + patience;
      unsent = REQUEST_BYTES;
      while (frame[8*unsent-1 -: 8] == 8'h00) unsent = unsent - 1;
      length = 0;
      place = 0;
      crc = 32'hffffffff;
      escaped = 1'b0;
      complete = 1'b0;
      while (unsent > 0 || !complete) begin
        if (cycles == deadline) fail("timed out with no reply");
        if (^{s_axis_tready, m_axis_tvalid} === 1'bx) fail("s_axis_tready or m_axis_tvalid is X or Z");
        s_axis_tvalid = unsent > 0;
        if (s_axis_tvalid) s_axis_tdata = frame[8*unsent-1 -: 8];
        m_axis_tready = cycles % 7 != 0 && !complete;
        if (s_axis_tvalid && s_axis_tready) unsent = unsent - 1;
        if (m_axis_tvalid && m_axis_tready) receive(m_axis_tdata);
        tick;
      end
      if (crc != 32'hdebb20e3) fail("the reply has a bad CRC");
    end
  endtask

  task skip(input integer bytes);
    begin
      place = place + bytes;
      if (place > length - 4) fail("the reply is too short");
    end
  endtask

  // The next field of the reply, a little-endian number, must have this value.
  task check(input [8*${nameLength}-1:0] name, input integer bytes, input [63:0] expected);
    reg [63:0] actual;
    integer index;
    begin
      skip(bytes);
      actual = 64'h0;
      for (index = 1; index <= bytes; index = index + 1) actual = {actual[55:0], reply[place-index]};
      if (actual !== expected) begin
        $display("FAIL: %0s: %0s is 'h%0h, but the model's is 'h%0h", title, name, actual, expected);
        give_up;
      end
    end
  endtask`;
}
