# One stage a step, over the whole bank. `stamp` writes each stage's code and params into data/stamps,
# so a stage runs again when those or its data change. Inside it, only what the store lacks is made.
# An `_index.json` has a digest of everything in its folder, which spares DVC a walk through it.
stages:
  stamp:
    cmd: songstage stage stamp
    always_changed: true
    params: [params.yaml: ]
    outs: [data/stamps]
  demo:
    cmd: songstage stage demo
    deps: [data/stamps/demo.json]
    outs: [data/demo]
  analyze:
    cmd: songstage stage analyze
    deps: [data/stamps/analyze.json, data/songs, data/demo]
    outs: [data/analysis]
  identity:
    cmd: songstage stage identity
    deps: [data/stamps/identity.json, data/analysis/_index.json]
    outs: [data/identity]
  actors:
    cmd: songstage stage actors
    deps: [data/stamps/actors.json, data/identity/_index.json]
    outs: [data/actors]
  bake:
    cmd: songstage stage bake
    deps: [data/stamps/bake.json, data/actors/_index.json]
    outs: [data/bodies]
  direct:
    cmd: songstage stage direct
    deps: [data/stamps/direct.json, data/analysis/_index.json, data/identity/_index.json,
           data/bodies/_index.json]
    outs: [data/plans]
  render:
    cmd: songstage stage render
    deps: [data/stamps/render.json, data/analysis/_index.json, data/identity/_index.json,
           data/actors/_index.json, data/bodies/_index.json, data/plans/_index.json]
    outs: [data/chunks]
  flash:
    cmd: songstage stage flash
    deps: [data/stamps/flash.json, data/chunks/_index.json]
    outs: [data/flash]
  deliver:
    cmd: songstage stage deliver
    deps: [data/stamps/deliver.json, data/chunks/_index.json, data/flash]
    outs:
      # Kept through a run, so that a failed or interrupted build takes no video away.
      - data/videos: {persist: true}
      - data/delivery: {persist: true}
  variety:
    cmd: songstage stage variety
    deps: [data/stamps/variety.json, data/chunks/_index.json]
    outs: [data/variety]
  composition:
    cmd: songstage stage composition
    deps: [data/stamps/composition.json, data/chunks/_index.json]
    outs: [data/composition]
  determinism:
    cmd: songstage stage determinism
    deps: [data/stamps/determinism.json, data/chunks/_index.json]
    outs: [data/determinism]
  release:
    cmd: songstage stage release
    deps: [data/stamps/release.json, data/chunks/_index.json, data/delivery/_index.json]
    outs:
      - data/release: {persist: true}
  report:
    cmd: songstage stage report
    deps: [data/stamps/report.json, data/flash, data/delivery, data/release/_index.json,
           data/variety, data/composition, data/determinism]
    outs:
      - reports/index.html
      - reports/assets
      - reports/songs.json                    # a few figures for each song
      - reports/metrics.json: {cache: false}  # every figure
    metrics: [reports/headline.json]
    plots:
      - reports/curves: {template: reports/assets/curves.vl.json, x: seconds, y: tension}
      - reports/filmstrips
  gate:
    cmd: songstage stage gate
    deps: [data/stamps/gate.json, reports/metrics.json]
