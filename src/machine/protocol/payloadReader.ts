/** The bytes of a reply break the protocol. The message describes the reply. */
export class ProtocolError extends Error {
  override readonly name: string = 'ProtocolError';
}

/** Reads little-endian fields one after another. Each call names its field for the error message. */
export class PayloadReader {
  private readonly bytes: Uint8Array;
  private offset: number;

  constructor(bytes: Uint8Array, offset: number = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  unsigned(size: number, field: string): number {
    const start = this.offset;
    this.offset += size;
    if (this.offset > this.bytes.length) throw new ProtocolError(`a reply that ends before its ${field}`);
    let value = 0;
    for (let index = this.offset - 1; index >= start; index--) value = value * 256 + this.bytes[index];
    if (value > Number.MAX_SAFE_INTEGER) throw new ProtocolError(`a reply with an impossible ${field}`);
    return value;
  }

  signed16(field: string): number {
    return (this.unsigned(2, field) << 16) >> 16;
  }
}
