/** Names reach the Verilog unchanged, so one that a Verilog tool would refuse is refused here. */

/** The keywords of Verilog and SystemVerilog, and the words that Verilator and Icarus add. */
const KEYWORDS = new Set(
  `accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before begin bind
  bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking cmos config
  const constraint context continue cover covergroup coverpoint cross deassign default defparam design disable dist
  do edge else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface
  endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask enum event
  eventually expect export extends extern final first_match for force foreach forever fork forkjoin function
  generate genvar global highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir
  include initial inout input inside instance int integer interconnect interface intersect join join_any join_none
  large let liblist library local localparam logic longint macromodule mailbox matches medium modport module nand
  negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or output package packed parameter
  pmos posedge primitive priority process program property protected pull0 pull1 pulldown pullup
  pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence rcmos real realtime ref reg reject_on
  release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until
  s_until_with scalared semaphore sequence shortint shortreal showcancelled signed small soft solve specify
  specparam static string strong strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table
  tagged task this throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg
  type typedef union unique unique0 unsigned until until_with untyped use uwire var vectored virtual void wait
  wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor`.split(/\s+/),
);

export const CLOCK = 'clk';
export const RESET = 'rst';

export function isIdentifier(name: string): boolean {
  return typeof name === 'string' && /^[A-Za-z_][A-Za-z0-9_]*$/.test(name);
}

export function isKeyword(name: string): boolean {
  return KEYWORDS.has(name);
}

/** Why a signal or an instance cannot have this name, or null if it can. */
export function objectionTo(name: string, inBlackBox: boolean = false): string | null {
  if (!isIdentifier(name)) return `${JSON.stringify(name)} is not a Verilog name`;
  if (isKeyword(name)) return `"${name}" is a reserved word in Verilog`;
  if (inBlackBox) return null;
  if (name === CLOCK || name === RESET) return `"${name}" is reserved for the port that the compiler adds`;
  return null;
}

/** `KIND_PAWN` for `Kind` and `pawn`. */
export function constantName(...words: readonly string[]): string {
  return words
    .join('_')
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase();
}
