export const example = (path: string) => new URL(`../../examples/${path}`, import.meta.url);
