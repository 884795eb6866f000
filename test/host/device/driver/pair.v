// Two designs on one bus; `second` chooses between them.
module pair (
  input wire aclk, aresetn, second, awvalid, wvalid, arvalid,
  input wire [5:0] awaddr, araddr,
  input wire [31:0] wdata,
  output wire awready, wready, bvalid, arready, rvalid, irq,
  output wire [1:0] bresp, rresp,
  output wire [31:0] rdata
);
  wire [1:0] awreadies, wreadies, bvalids, arreadies, rvalids, irqs;
  wire [1:0] bresps [0:1], rresps [0:1];
  wire [31:0] rdatas [0:1];
  left_axi_lite left (
    .s_axi_aclk(aclk), .s_axi_aresetn(aresetn), .irq(irqs[0]),
    .s_axi_awaddr(awaddr), .s_axi_awprot(3'd0), .s_axi_awvalid(awvalid & ~second), .s_axi_awready(awreadies[0]),
    .s_axi_wdata(wdata), .s_axi_wstrb(4'hf), .s_axi_wvalid(wvalid & ~second), .s_axi_wready(wreadies[0]),
    .s_axi_bresp(bresps[0]), .s_axi_bvalid(bvalids[0]), .s_axi_bready(1'b1),
    .s_axi_araddr(araddr), .s_axi_arprot(3'd0), .s_axi_arvalid(arvalid & ~second), .s_axi_arready(arreadies[0]),
    .s_axi_rdata(rdatas[0]), .s_axi_rresp(rresps[0]), .s_axi_rvalid(rvalids[0]), .s_axi_rready(1'b1)
  );
  right_axi_lite right (
    .s_axi_aclk(aclk), .s_axi_aresetn(aresetn), .irq(irqs[1]),
    .s_axi_awaddr(awaddr), .s_axi_awprot(3'd0), .s_axi_awvalid(awvalid & second), .s_axi_awready(awreadies[1]),
    .s_axi_wdata(wdata), .s_axi_wstrb(4'hf), .s_axi_wvalid(wvalid & second), .s_axi_wready(wreadies[1]),
    .s_axi_bresp(bresps[1]), .s_axi_bvalid(bvalids[1]), .s_axi_bready(1'b1),
    .s_axi_araddr(araddr), .s_axi_arprot(3'd0), .s_axi_arvalid(arvalid & second), .s_axi_arready(arreadies[1]),
    .s_axi_rdata(rdatas[1]), .s_axi_rresp(rresps[1]), .s_axi_rvalid(rvalids[1]), .s_axi_rready(1'b1)
  );
  assign {awready, wready, bvalid, bresp} = {awreadies[second], wreadies[second], bvalids[second], bresps[second]};
  assign {arready, rvalid, rresp, rdata} = {arreadies[second], rvalids[second], rresps[second], rdatas[second]};
  assign irq = |irqs;
endmodule
