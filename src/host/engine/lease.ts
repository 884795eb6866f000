interface Closable {
  close(): void | Promise<void>;
}

/** Keeps one thing open until another is wanted. What failed to open is tried afresh. */
export class Lease<Thing extends Closable> {
  private held: { readonly key: string; readonly thing: Promise<Thing> } | null = null;

  hold(key: string, open: () => Promise<Thing>): Promise<Thing> {
    if (this.held?.key === key) return this.held.thing;
    const thing = this.release().then(open);
    this.held = { key, thing };
    thing.catch(() => {
      if (this.held?.thing === thing) this.held = null;
    });
    return thing;
  }

  async release(): Promise<void> {
    const { held } = this;
    this.held = null;
    await (await held?.thing.catch(() => null))?.close();
  }
}
