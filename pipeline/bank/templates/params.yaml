# Any key may be left out. `--set KEY=VALUE` and `dvc exp run -S KEY=VALUE` change one for a run.
seed: 0                 # another seed gives every song another cast, world and cut
scene: null             # one scene for every shot; `songstage scenes` lists them
motion: full            # or calm, for reduced motion
demo: false             # true adds three synthesised songs

about: auto             # such as: folk, warm, a lake at dawn, no sci-fi. Also lyrics, or tags
location: auto          # one place for every shot; `songstage looks` lists locations, worlds and directors
world: auto             # the hour and the medium
story: auto             # what happens, such as pilgrimage; none for a performance alone
director: auto          # the pace of the cuts, and the manner of the camera
intensity: auto         # from 0, hushed, to 1, at full stretch
scenes: {use: [], avoid: [], add: []}
locations: {use: [], avoid: [], add: []}
layers: auto            # scenes to lay over every shot, such as [particles]; [] for none
params: {}              # of scenes, such as {particles: {weather: 2}}
trails: auto            # seconds, up to 2, that a streak of light lasts; slow to draw
motion_blur: auto       # likewise, for all that moves
colours: auto           # cover, or one to three CSS colours, such as [teal, '#ff7a00']
cover: auto             # an image to take colours from, in place of the art inside the song
protagonist: none       # your own model as the lead
crowd: none             # a folder of your own rigged characters, for the city
actors:                 # by name: those that `songstage looks` lists, or your own
  {protagonist: auto, chorus: auto, pylon: auto, vehicle: auto, walker: auto, swarm: auto, add: []}

titles: true            # the title and the artist, at the opening and the end
artist: auto            # from the song's tags
font: auto
logo: none
lyrics: true            # from an .lrc, .srt or .vtt beside the song

formats: []             # any of youtube, short, square, canvas, master, cover
short: {start: auto, seconds: auto}
canvas: {start: auto}
cover_at: auto          # the second that the cover format shows

render:
  size: 1920x1080
  fps: 30               # also 29.97 or 30000/1001
  quality: standard     # draft, standard or final
  effects:
    depth_of_field: true
    occlusion: true
    haze: true

gate:
  enforce: true         # false reports failed checks without failing the build
  composition:          # shares of the frame, outside fades
    min_lit: 0.88
    min_lit_darkest_section: 0.43
    min_dark_lit: 0.30  # for scenes that are declared dark
    min_dark_lit_darkest_section: 0.10
    max_clipped_median: 0.005
    max_clipped: 0.21
  variety:              # distances, from 0 to 1
    min_between_songs: 0.10
    min_between_seeds: 0.05
    min_along_video: 0.03
  determinism:          # against the same frame at twice the size
    max_size_difference: 4.0
    max_size_shift: 0.25
  flash:
    max_per_second: 3   # WCAG's limit, which may only be lowered

# A folder of data/songs is an album, and gives its songs their defaults:
#   albums: {my-album: {one_cast: true, cover: art/front.jpg}}
albums: {}

# A song's own settings go under its slug, which is its video's name.
# `dvc exp run` takes a key that is not in this file with a plus: -S +songs.my-song.seed=7
songs:
  # my-song:
  #   title: My Song
  #   seed: 7
  #   bpm: 128
  #   protagonist: hero.glb
  #   render: {size: 1080x1920}
  #   sections:
  #     2: {scene: assembly, reroll: 1}
  #   shots:              # by the ids that `songstage plan` lists
  #     b17: {move: crane, shift: -2}
