"""The tuned numbers that the runtime reads. The files of lexicons/core/ give their values and meanings."""

import math
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, convert

Positive = Annotated[float, Meta(ge=0.001, le=1000)]
Fraction = Annotated[float, Meta(ge=0.01, le=1)]
Multiple = Annotated[float, Meta(ge=1, le=1000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Signed = Annotated[float, Meta(ge=-1000, le=1000)]
Size = Annotated[float, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Confidence = Annotated[float, Meta(ge=0, le=0.999)]
"""A confidence of 1 marks a decided word."""

NEUTRAL_BAND = "neutral_band"


class Numbers(Struct, frozen=True):
    # Reading a text.
    damping: Positive
    neutral_band: Share
    cue_weight: Share
    cue_reach: Share
    cues_alone: Fraction
    connotation_weight: Share
    plain_connotation: Share
    strongest_factor: Positive
    telling_morpheme: Share
    sure_unlisted: Share
    composed_confidence: Share

    # Weighing an unlisted word.
    charge_of_one: Signed
    charge_of_two: Signed
    charge_of_three: Signed
    charge_of_longer: Signed
    asked_charge: Signed
    running_text_charge: Signed
    charge_of_direction: Size
    clearest_direction: Size
    rule_direction: Size
    rule_charge: Size
    parts_direction: Size
    parts_charge: Size
    synonyms_direction: Size
    synonyms_charge: Size
    neutral_part_charge: Signed
    neutral_synonyms_charge: Signed
    name_charge: Signed
    proper_noun_charge: Signed
    phrase_charge: Signed
    sure_idiom: Share
    silent_synonyms: Size
    variants_direction: Size
    variants_charge: Size
    variant_fading: Share
    silent_variants: Size
    morpheme_odds: Positive
    morpheme_fading: Share
    written_morpheme_charge: Size
    vectors_say: Share
    placed_vector_say: Share
    vectors_direction: Size
    vectors_charge: Size
    vectors_text_charge: Signed
    vectors_overlap: Share
    faintest_weighed: Share
    strongest_weighed: Share
    strongest_direction: Positive
    morpheme_strength: Share
    seed_strength: Share

    # Confidence.
    clear_strength: Share
    clear_confidence: Confidence
    faint_confidence: Confidence
    mild_confidence: Confidence
    connotation_confidence: Confidence
    neutral_confidence: Confidence
    neutral_rule_confidence: Confidence
    weighed_confidence: Confidence

    # Building on a corpus.
    coinage_count: Count
    longest_coinage: Annotated[int, Meta(ge=1, le=16)]
    coinage_cohesion: Share
    collocation_count: Count
    collocations_a_million: Size
    vector_size: Count
    vector_window: Annotated[int, Meta(ge=1, le=20)]
    context_smoothing: Annotated[float, Meta(ge=0.001, le=1)]
    axis_levelling: Annotated[float, Meta(ge=0, le=0.5)]
    seeds_a_side: Count
    embedding_direction: Size
    corpus_direction: Size
    graded_charge: Size
    ungraded_noun_charge: Signed
    ungraded_uses: Positive

    # Weights, cues and topics.
    blame_in_tone: Positive
    clear_tone: Positive
    negated_vote: Share
    guessed_label: Share
    prior_texts: Positive
    texts_for_half_trust: Positive
    sentiment_gain: Positive
    least_weight: Fraction
    most_weight: Multiple
    least_labelled_weight: Fraction
    cue_gain: Positive
    weakest_cue: Share
    strongest_cue: Fraction
    cue_surprise: Size
    cue_votes: Size
    logits_a_weight: Positive
    sentiment_precision: Positive
    cue_precision: Positive
    least_prior: Share
    weakest_labelled_cue: Share
    overturning_lean: Positive
    overturning_surprise: Positive
    topic_uses: Positive
    topic_graded: Share
    topic_subject: Share
    topic_bound: Share
    topic_lean: Positive
    topic_doubt: Size
    usual_agreement: Fraction
    agreement_texts: Size
    widest_band: Share
    cue_confidence: Positive
    set_aside_confidence: Confidence

    # Finding targets and pairs.
    topic_reach: Annotated[int, Meta(ge=0, le=1000)]
    target_uses: Count
    target_share: Share
    target_verbal: Share
    pair_reach: Count
    pair_uses: Count
    pair_surprise: Positive
    pair_lean: Size
    pair_strength: Fraction

    # Choosing among categories.
    choice_bar: Size
    choice_growth: Share
    choice_lead: Share
    adapt_choices: Annotated[int, Meta(ge=0, le=1)]
    choice_doubt: Positive
    choice_prior: Positive
    choice_surprise: Size
    weakest_choice_cue: Share

    # Finding aspects.
    automatic_aspects: Annotated[int, Meta(ge=0, le=1)]
    field_share: Share
    aspect_uses: Count
    aspect_share: Share
    aspect_likeness: Share
    aspect_opinions: Share
    aspect_slack: Annotated[int, Meta(ge=0, le=1000)]

    def votes_needed(self, tokens: int) -> float:
        return self.choice_bar * math.pow(max(tokens, 1), self.choice_growth)

    # Growing a category.
    longest_term: Annotated[int, Meta(ge=2, le=16)]
    least_cohesion: Share
    word_cohesion: Share
    least_wholeness: Share
    general_closeness: Size
    general_contrast: Size
    first_character_discount: Share
    last_character_discount: Share
    circle_size: Annotated[int, Meta(ge=0, le=100)]
    placed_member: Fraction
    new_members_doubt: Share
    context_contrast: Size
    uses_for_half_trust: Positive
    listed_together: Size
    grammatical_uses: Share
    new_term_contexts: Share
    unplaced_contexts: Share
    shared_morphemes: Size
    shared_head: Size
    shared_piece: Size
    piece_of_member: Size
    other_head: Size
    synonym_of_member: Size
    antonym_of_member: Size
    same_side: Size
    other_side: Size
    nearer_rival: Size
    nearer_rejected: Size
    rejection_margin: Share
    corpus_word: Size
    usual_frequency: Size
    unusual_frequency: Size
    loose_term: Size
    seldom_whole: Size
    repeated_term: Size
    single_wording: Size

    def charge_by_length(self, length: int) -> float:
        if length > 2:
            return self.charge_of_three if length == 3 else self.charge_of_longer
        return self.charge_of_two if length == 2 else self.charge_of_one


def checked_numbers(numbers: Mapping[str, float]) -> Numbers:
    """Raises msgspec.ValidationError for a number that is missing or out of bounds. A count may be written 5.0."""
    return convert(numbers, Numbers, strict=False)
