/**
 * The checks whose faults come to light while a file is found, unpacked or parsed, or a folder is looked at. The code that meets such a fault
 * reports it, so these are the only checks that need no hook.
 */
export type FaultId =
  | `file/${'unreadable' | 'not-a-sitemap' | 'compression' | 'encoding' | 'empty'}`
  | `xml/${'malformed' | 'doctype' | 'namespace' | 'leading-whitespace' | 'declaration' | 'unknown-extension'}`
  | `xsd/${'invalid' | 'element-order'}`
  | 'text/extra-content'
  | 'hosting/ignored-rule'
  | 'url/base-path'
  | 'limits/markup';
