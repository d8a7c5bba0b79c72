export const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);
