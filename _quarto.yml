# `./dev site` turns the notebooks into pages, writes sidebar.yml beside them, and runs Quarto.
project:
  type: website
  resources: [assets/**]

website:
  title: causalmetrics
  favicon: assets/logo.svg
  page-navigation: true
  bread-crumbs: false
  navbar:
    logo: assets/logo.svg
    logo-alt: ""
    collapse: false
    search: true
    right:
      - {text: Playground, href: /playground/index.html}

format:
  html:
    theme: [default, assets/theme.scss]
    css: [assets/brand.css, assets/fonts.css]
    syntax-highlighting: github
    from: markdown-smart+lists_without_preceding_blankline  # "-->" must not become a dash
    toc: true
    toc-depth: 2
    grid: {sidebar-width: 240px, body-width: 880px, margin-width: 180px}
    # MathML needs no script, so no page asks another host for anything.
    html-math-method: mathml
    html-table-processing: none
    indented-code-classes: [python]

metadata-files: [sidebar.yml]
