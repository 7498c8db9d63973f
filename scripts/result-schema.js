// Describes the type `Result` as a JSON Schema, so that its shape is written down once. `npm run docs` saves it.
import ts from 'typescript';

const TIMES = new Set(['Result.now', 'Since.now', 'TrendPoint.now', 'LogSummary.from', 'LogSummary.to']);
const MAY_BE_NEGATIVE = new Set(['seed']);

export function describeResult() {
  const path = 'src/model/result.ts';
  const program = ts.createProgram([path], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  const $defs = {};

  function describe(type, owner, name) {
    if (type.flags & ts.TypeFlags.BooleanLike) return { type: 'boolean' };
    if (type.isLiteral()) return { const: type.value };
    if (type.isUnion() && type.types.every((one) => one.isLiteral()))
      return { enum: type.types.map(({ value }) => value).sort() };
    if (type.flags & ts.TypeFlags.Number) return { type: 'number', ...(!MAY_BE_NEGATIVE.has(name) && { minimum: 0 }) };
    if (type.flags & ts.TypeFlags.String) {
      const isTime = name === 'firstSeen' || TIMES.has(`${owner}.${name}`);
      return { type: 'string', ...(isTime && { format: 'date-time' }) };
    }
    if (checker.isArrayType(type)) return { type: 'array', items: describe(checker.getTypeArguments(type)[0]) };
    if (type.isUnion()) throw new Error(`${owner}.${name} is a union, which the schema cannot describe.`);
    if (!type.isClassOrInterface()) return describeObject(type);
    $defs[type.symbol.name] ??= describeObject(type, type.symbol.name);
    return { $ref: `#/$defs/${type.symbol.name}` };
  }

  function describeObject(type, owner) {
    const values = type.getStringIndexType();
    if (values) return { type: 'object', additionalProperties: describe(values) };
    const members = type.getProperties();
    const typeOf = (member) => checker.getNonNullableType(checker.getTypeOfSymbol(member));
    return {
      type: 'object',
      properties: Object.fromEntries(
        members.map((member) => [member.name, describe(typeOf(member), owner, member.name)]),
      ),
      required: members.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name),
    };
  }

  const result = checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === 'Result'));
  const $schema = 'https://json-schema.org/draft/2020-12/schema';
  return { $schema, title: 'sitemapctl result', ...describeObject(result, 'Result'), $defs };
}
