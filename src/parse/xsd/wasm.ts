import {
  ParseOption,
  XmlBufferInputProvider,
  XmlDocument,
  XmlLibError,
  xmlRegisterInputProvider,
  XsdValidator,
} from 'libxml2-wasm';
import type { Diagnostic, XsdEngine } from './libxml.js';

const { XML_PARSE_NONET, XML_PARSE_NO_XXE, XML_PARSE_BIG_LINES, XML_PARSE_COMPACT } = ParseOption;
const OPTIONS = { option: XML_PARSE_NONET | XML_PARSE_NO_XXE | XML_PARSE_BIG_LINES | XML_PARSE_COMPACT };
const ERROR_LEVEL = 2;

const schemaFiles = new XmlBufferInputProvider({});
xmlRegisterInputProvider(schemaFiles);
/** A validator points into its schema's document, which must therefore stay alive with it. */
const compiled = new Map<string, { schema: XmlDocument; validator: XsdValidator }>();

export const wasmEngine: XsdEngine = {
  provide({ files }) {
    for (const { url, bytes } of files) schemaFiles.addBuffer(url, bytes);
  },
  parse(xml) {
    let document: XmlDocument;
    try {
      document = XmlDocument.fromBuffer(Buffer.from(xml), OPTIONS);
    } catch (error) {
      return diagnosticsOf(error);
    }
    return {
      validate(driver) {
        const validator = validatorFor(driver);
        try {
          validator.validate(document);
          return [];
        } catch (error) {
          return diagnosticsOf(error);
        }
      },
      dispose: () => document.dispose(),
    };
  },
};

function validatorFor(driver: string): XsdValidator {
  let known = compiled.get(driver);
  if (!known) {
    const schema = XmlDocument.fromString(driver, OPTIONS);
    compiled.set(driver, (known = { schema, validator: XsdValidator.fromDoc(schema) }));
  }
  return known.validator;
}

function diagnosticsOf(error: unknown): Diagnostic[] {
  const details = error instanceof XmlLibError ? error.details.filter(({ level }) => level >= ERROR_LEVEL) : [];
  if (details.length === 0) throw error;
  return details.map(({ message, line, col }) => ({ message: message.trim(), line, column: col }));
}
