name: sitemapctl
description: Check sitemaps and the pages they list, and stop a deploy that would harm them
branding:
  icon: map
  color: blue

inputs:
  target:
    description: What to check, one a line. A built folder or a sitemap file; for audit also a site or a sitemap URL. By default, the targets of the config, or else the build that is found
    default: ''
  command:
    description: lint checks the sitemaps; audit also checks the pages
    default: audit
  base-url:
    description: The public URL of the folder
  against:
    description: The previous sitemaps, usually the live site
  baseline:
    description: A file of accepted findings
  config:
    description: The config file, if it is not sitemapctl.config.* in the working directory
  args:
    description: More flags, one a line and without quotes, such as --allow-drop /sale/*
  working-directory:
    description: The folder that paths start from
    default: .

outputs:
  verdict:
    description: pass, fail or incomplete
    value: ${{ steps.check.outputs.verdict }}
  reports:
    description: The folder that holds result.json, report.html, report.sarif and junit.xml
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Find or install sitemapctl
      id: tool
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The project's own copy comes first, so that a pull request gets the verdict that its author saw.
      # No install script runs, so nothing is compiled and the WebAssembly validator is used.
      run: |
        place=$PWD
        bin=node_modules/sitemapctl/bin/run.js
        until [ -f "$place/$bin" ] || [ -e "$place/.git" ] || [ "$place" = "$(dirname "$place")" ]; do
          place=$(dirname "$place")
        done
        if [ -f "$place/$bin" ]; then
          echo "Using the project's own copy, in $place/node_modules."
          echo "path=$place/$bin" >> "$GITHUB_OUTPUT"
          exit
        fi

        cd "$GITHUB_ACTION_PATH"
        if [ ! -d dist ]; then
          npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund
          node scripts/build.js --no-types
        fi
        echo "path=$GITHUB_ACTION_PATH/bin/run.js" >> "$GITHUB_OUTPUT"

    - name: Check the sitemaps
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that none of them is ever run as shell code.
      env:
        SITEMAPCTL: ${{ steps.tool.outputs.path }}
        COMMAND: ${{ inputs.command }}
        TARGET: ${{ inputs.target }}
        BASE_URL: ${{ inputs.base-url }}
        AGAINST: ${{ inputs.against }}
        BASELINE: ${{ inputs.baseline }}
        CONFIG: ${{ inputs.config }}
        MORE_FLAGS: ${{ inputs.args }}
      run: |
        args=("$COMMAND")
        while read -r line; do
          if [[ "$line" =~ ^(--[a-z-]+)\ +(.*)$ ]]; then
            args+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
          elif [ -n "$line" ]; then
            args+=("$line")
          fi
        done <<< "$TARGET"$'\n'"$MORE_FLAGS"
        if [ -n "$BASE_URL" ]; then args+=(--base-url "$BASE_URL"); fi
        if [ -n "$AGAINST" ]; then args+=(--against "$AGAINST"); fi
        if [ -n "$BASELINE" ]; then args+=(--baseline "$BASELINE"); fi
        if [ -n "$CONFIG" ]; then args+=(--config "$CONFIG"); fi

        reports=$(mktemp -d "$RUNNER_TEMP/sitemapctl.XXXXXX")
        messages=$(mktemp "$RUNNER_TEMP/sitemapctl-messages.XXXXXX")
        code=0
        { node "$SITEMAPCTL" "${args[@]}" \
          --format text --format github --format "markdown=$GITHUB_STEP_SUMMARY" \
          --format "json=$reports/result.json" --format "html=$reports/report.html" \
          --format "sarif=$reports/report.sarif" --format "junit=$reports/junit.xml" \
          2>&1 >&3 | tee "$messages" >&2; } 3>&1 || code=$?

        # A run that could not start writes no report. Indented, its message is shown as plain text.
        if [ "$code" != 0 ] && [ ! -s "$reports/result.json" ]; then
          printf '## sitemapctl could not run\n\n' >> "$GITHUB_STEP_SUMMARY"
          tail -n 40 "$messages" | tr -d '\r' | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
          echo "::error title=sitemapctl could not run::$(tail -n 40 "$messages" | tr -d '\r' | sed 's/%/%25/g; s/$/%0A/' | tr -d '\n')"
          code=2
        fi

        case $code in
          0) verdict=pass ;;
          1) verdict=fail ;;
          *) verdict=incomplete ;;
        esac
        printf 'verdict=%s\nreports=%s\n' "$verdict" "$reports" >> "$GITHUB_OUTPUT"
        exit $code
