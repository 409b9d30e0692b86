// A bundle of its own, as it is large and most commands have no use for it.
import { calcPrice } from '@pydantic/genai-prices';
import type { ModelPrice } from '@pydantic/genai-prices';

/** The list price that held on a day. The library goes to the network only when asked to update, which it never is. */
export function listPrice(model: string, at: number): ModelPrice | undefined {
  // Gateways and clouds put their own names before the model's.
  const names = [model, model.replace(/^.*(\/|anthropic\.)/, '').replace(/(-v\d+:\d+|@\d+)$/, '')];
  return names
    .map((name) => calcPrice({ input_tokens: 1 }, name, { timestamp: new Date(at) })?.model_price)
    .find(Boolean);
}
