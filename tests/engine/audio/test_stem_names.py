import pytest

from songstage.engine.audio.stem_names import parts_of

NAMES = {
    "kick": "03_Kick In|BD|Bass Drum|bassdrum|KickOut|808 Kick|Kick.01_02.L|Sub Kick|Drums - Kik|Synth Kick",
    "snare": "Snr Top|SD|Snare_Btm|Side Stick|snare+clap",
    "hat": "Hi-Hat|HiHats|HH|Open Hat|808 hat",
    "tom": "Tom1|Floor Tom|Toms",
    "ride": "Ride Bell",
    "clap": "Claps",
    "overheads": "OH|OH L|Overheads|Cymbals|Drum Room|Drums/Room|Room",
    "drums": "Drums|drum bus|Drums Mix|Drums & Perc|Beat|Batería|Electric Drums",
    "bass": "Bass DI|808|Bass Gtr|Electric Bass|Sub|Synth Bass|Double Bass|Bass_master|Upright Bass",
    "voice": "My Song - Lead Vox.L|vocals|LeadVox|Male Singer|Vocals/Lead|Vox (no FX)|Tom Vox|1_(Vocals)|Voz"
    "|My Song-vocals-B minor-120bpm-440hz|Main Vocal",
    "lead": "Gtr Solo|Lead Synth|Lead|Sax|Guitars/Solo|Melody",
    "harmony": "other|Keys|Distorted Electric Guitar|ElecGtr2|Piano_bip|Pads|Strings|Rhythm Gtr|Keys/Audio 3",
    "backing": "BGV|Backing Vocals|Vox Dbl|Vocal Harmony 2|BVs/Vox 1|Choir|Ad-libs|Vocals/Double",
    "percussion": "Perc|Shaker|Drums/Conga|Drums Tambourine",
    "effect": "FX|A-Reverb|Vox Delay|Vocal Chops|Reverse Crash",
    "guide": "Click|metronome|Guide Vox|Count-In",
    "mix": "Master|no_vocals|My Song|my_song_Current|(Instrumental)|(No Drums)|Stereo Out|mixture|Drum & Bass"
    "|Kick and Snare|Backing Track",
    "unknown": "Audio 1|Insert 3|Track_07|Bassoonist",
}


@pytest.mark.parametrize("part", NAMES)
def test_a_name_says_its_part(part):
    names = NAMES[part].split("|")
    assert {name: parts_of([f"{name}.wav"], "My Song")[0] for name in names} == dict.fromkeys(names, part)


@pytest.mark.parametrize(
    ("title", "names", "parts"),
    [
        ("Kick It", "Kick It - Bass|KickIt_Vox|Kick It - Kick|Kick It", "bass voice kick mix"),
        ("No Drums", "03 No Drums - Drums", "drums"),
        ("Bass", "Bass - Bass|Bass - Vox|Bass", "bass voice mix"),
        ("Bass", "Bass|Bass Drum|Vox", "bass kick voice"),
        ("Final", "Piano Man v3_Kick|Piano Man v3_Vox|Piano Man v3_Insert 4", "kick voice unknown"),
        ("Song", "Vox Lead|Vox Harmony", "voice backing"),
        ("Song", "Bass DI|Bass Amp", "bass bass"),
        ("Drum Song", "htdemucs/Drum Song/other|htdemucs/Drum Song/Audio 1", "harmony unknown"),
    ],
)
def test_a_title_in_the_names_says_no_part(title, names, parts):
    assert parts_of([f"{name}.wav" for name in names.split("|")], title) == parts.split()
