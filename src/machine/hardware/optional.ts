/**
 * Ports or fields that only some designs have, to spread among the others. They are typed as always there, so
 * whoever uses them must ask the same question first.
 */
export function onlyWith<Ports extends object>(isPresent: unknown, ports: Ports): Ports {
  return (isPresent ? ports : {}) as Ports;
}
