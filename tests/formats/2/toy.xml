<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="toy" label="Toy wordnet" language="en" email="" license="CC0" version="1">
<LexicalEntry id="toy-e0"><Lemma writtenForm="bank" partOfSpeech="n"/><Sense id="toy-s0" synset="toy-0" dc:identifier="bank%1:17:01::"></Sense><Sense id="toy-s1" synset="toy-1" dc:identifier="bank%1:14:00::"></Sense><Sense id="toy-s2" synset="toy-2" dc:identifier="bank%1:06:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e1"><Lemma writtenForm="bank" partOfSpeech="v"/><Sense id="toy-s3" synset="toy-3" dc:identifier="bank%2:40:00::"><SenseRelation relType="derivation" target="toy-s1"/></Sense></LexicalEntry>
<LexicalEntry id="toy-e2"><Lemma writtenForm="bat" partOfSpeech="n"/><Sense id="toy-s4" synset="toy-4" dc:identifier="bat%1:05:00::"></Sense><Sense id="toy-s5" synset="toy-5" dc:identifier="bat%1:06:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e3"><Lemma writtenForm="bat" partOfSpeech="v"/><Sense id="toy-s6" synset="toy-6" dc:identifier="bat%2:35:00::"><SenseRelation relType="derivation" target="toy-s5"/></Sense></LexicalEntry>
<LexicalEntry id="toy-e4"><Lemma writtenForm="batty" partOfSpeech="a"/><Sense id="toy-s7" synset="toy-7" dc:identifier="batty%3:01:00::"><SenseRelation relType="derivation" target="toy-s4"/></Sense><Sense id="toy-s8" synset="toy-8" dc:identifier="batty%3:01:01::"><SenseRelation relType="derivation" target="toy-s5"/></Sense></LexicalEntry>
<LexicalEntry id="toy-e5"><Lemma writtenForm="con" partOfSpeech="n"/><Sense id="toy-s9" synset="toy-9" dc:identifier="con%1:04:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e6"><Lemma writtenForm="con" partOfSpeech="v"/><Sense id="toy-s10" synset="toy-10" dc:identifier="con%2:41:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e7"><Lemma writtenForm="ha-ha" partOfSpeech="n"/><Sense id="toy-s11" synset="toy-11" dc:identifier="ha-ha%1:06:00::"></Sense><Sense id="toy-s12" synset="toy-12" dc:identifier="ha-ha%1:06:01::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e8"><Lemma writtenForm="newspaper" partOfSpeech="n"/><Sense id="toy-s13" synset="toy-13" dc:identifier="newspaper%1:10:00::"></Sense><Sense id="toy-s14" synset="toy-14" dc:identifier="newspaper%1:14:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e9"><Lemma writtenForm="null" partOfSpeech="n"/><Sense id="toy-s15" synset="toy-15" dc:identifier="null%1:23:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e10"><Lemma writtenForm="null" partOfSpeech="a"/><Sense id="toy-s16" synset="toy-16" dc:identifier="null%3:00:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e11"><Lemma writtenForm="o'clock" partOfSpeech="r"/><Sense id="toy-s17" synset="toy-17" dc:identifier="o'clock%4:02:00::"></Sense><Sense id="toy-s18" synset="toy-18" dc:identifier="o'clock%4:02:01::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e12"><Lemma writtenForm="otter" partOfSpeech="n"/><Sense id="toy-s19" synset="toy-19" dc:identifier="otter%1:05:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e13"><Lemma writtenForm="zorble" partOfSpeech="n"/><Sense id="toy-s20" synset="toy-20" dc:identifier="zorble%1:06:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e14"><Lemma writtenForm="zorble" partOfSpeech="v"/><Sense id="toy-s21" synset="toy-21" dc:identifier="zorble%2:36:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e15"><Lemma writtenForm="banker" partOfSpeech="n"/><Sense id="toy-s22" synset="toy-22" dc:identifier="banker%1:18:00::"></Sense></LexicalEntry>
<LexicalEntry id="toy-e16"><Lemma writtenForm="sea_otter" partOfSpeech="n"/><Sense id="toy-s23" synset="toy-23" dc:identifier="sea_otter%1:05:00::"></Sense></LexicalEntry>
<Synset id="toy-0" ili="i900000" partOfSpeech="n" lexfile="noun.artifact"><Definition>the sloping ground at the edge of a river</Definition></Synset>
<Synset id="toy-1" ili="i900001" partOfSpeech="n" lexfile="noun.artifact"><Definition>a firm that keeps and lends people's money</Definition></Synset>
<Synset id="toy-2" ili="i900002" partOfSpeech="n" lexfile="noun.artifact"><Definition>the building of a firm that keeps money</Definition></Synset>
<Synset id="toy-3" ili="i900003" partOfSpeech="v" lexfile="verb.contact"><Definition>pay money into an account with a firm</Definition></Synset>
<Synset id="toy-4" ili="i900004" partOfSpeech="n" lexfile="noun.artifact"><Definition>a small furry animal that flies at night</Definition></Synset>
<Synset id="toy-5" ili="i900005" partOfSpeech="n" lexfile="noun.artifact"><Definition>a wooden stick for hitting the ball in a game</Definition></Synset>
<Synset id="toy-6" ili="i900006" partOfSpeech="v" lexfile="verb.contact"><Definition>hit the ball with a wooden stick</Definition></Synset>
<Synset id="toy-7" ili="i900007" partOfSpeech="a" lexfile="adj.all"><Definition>full of small furry animals that fly at night</Definition></Synset>
<Synset id="toy-8" ili="i900008" partOfSpeech="a" lexfile="adj.all"><Definition>shaped like a wooden stick for hitting a ball</Definition></Synset>
<Synset id="toy-9" ili="i900009" partOfSpeech="n" lexfile="noun.artifact"><Definition>a trick that wins trust and then money</Definition></Synset>
<Synset id="toy-10" ili="i900010" partOfSpeech="v" lexfile="verb.contact"><Definition>win trust and then money by a trick</Definition></Synset>
<Synset id="toy-11" ili="i900011" partOfSpeech="n" lexfile="noun.artifact"><Definition>a sunken wall at the edge of a lawn</Definition></Synset>
<Synset id="toy-12" ili="i900012" partOfSpeech="n" lexfile="noun.artifact"><Definition>the ditch beside a sunken wall</Definition></Synset>
<Synset id="toy-13" ili="i900013" partOfSpeech="n" lexfile="noun.artifact"><Definition>printed sheets with the day's news</Definition></Synset>
<Synset id="toy-14" ili="i900014" partOfSpeech="n" lexfile="noun.artifact"><Definition>a company that prints the day's news</Definition></Synset>
<Synset id="toy-15" ili="i900015" partOfSpeech="n" lexfile="noun.artifact"><Definition>a quantity of nothing, written &lt;b&gt;0&lt;/b&gt; &amp; called "nil"</Definition></Synset>
<Synset id="toy-16" ili="i900016" partOfSpeech="a" lexfile="adj.all"><Definition>=amounting to nothing</Definition></Synset>
<Synset id="toy-17" ili="i900017" partOfSpeech="r" lexfile="adv.all"><Definition>by the hour that the clock shows</Definition></Synset>
<Synset id="toy-18" ili="i900018" partOfSpeech="r" lexfile="adv.all"><Definition>in the direction of that hour on a clock</Definition></Synset>
<Synset id="toy-19" ili="i900019" partOfSpeech="n" lexfile="noun.artifact"><Definition>a sleek animal that fishes in rivers</Definition></Synset>
<Synset id="toy-20" ili="i900020" partOfSpeech="n" lexfile="noun.artifact"><Definition>a gadget with no use</Definition></Synset>
<Synset id="toy-21" ili="i900021" partOfSpeech="v" lexfile="verb.contact"><Definition>make a gadget with no use</Definition></Synset>
<Synset id="toy-22" ili="i900022" partOfSpeech="n" lexfile="noun.artifact"><Definition>someone who runs a firm that keeps money</Definition></Synset>
<Synset id="toy-23" ili="i900023" partOfSpeech="n" lexfile="noun.artifact"><Definition>a sleek animal that fishes in the sea</Definition></Synset>
</Lexicon></LexicalResource>