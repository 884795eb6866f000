/** The register map of the AXI4-Lite top. The hardware and the C header are both made from it. */

export const AXI_ADDRESS_BITS = 6;
/** "CAS", and the version of this map. */
export const AXI_ID = 0x43_41_53_01;

export const AXI_REGISTERS = {
  id: { offset: 0x00, access: 'read', doc: '"CAS", and the version of this map in the low byte' },
  hashLow: { offset: 0x04, access: 'read', doc: "the low half of the design's hash" },
  hashHigh: { offset: 0x08, access: 'read', doc: "the high half of the design's hash" },
  status: { offset: 0x0c, access: 'read', doc: 'whether a request can be written, and a reply read' },
  request: { offset: 0x10, access: 'write', doc: 'sends the bytes whose strobes are set, the lowest first' },
  reply: { offset: 0x14, access: 'read', doc: 'takes one byte of a reply, if there is one' },
  interrupt: { offset: 0x18, access: 'read and write', doc: 'lets a waiting reply raise irq' },
  control: { offset: 0x1c, access: 'write', doc: 'resets the core' },
} as const;
export type AxiRegister = keyof typeof AXI_REGISTERS;

/** The place of each flag in its register. */
export const AXI_BITS = {
  statusRequestRoom: 0,
  statusReplyWaiting: 1,
  replyValid: 8,
  interruptEnable: 0,
  controlReset: 0,
} as const;

export const AXI_RESPONSES = { okay: 0, slaveError: 2 } as const;
