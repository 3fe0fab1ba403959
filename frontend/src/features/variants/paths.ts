export const variantPath = (choice: { engine: string; cipher: string; variant: string }) =>
  `/variants/${[choice.engine, choice.cipher, choice.variant].map(encodeURIComponent).join("/")}`;
