import pytest

# Invented researchers, each with the titles and abstracts of their papers.
PAPERS = {
    "Ilse Maarten": {
        "Pruning Attention Heads for Low-Resource Translation": """Neural machine translation degrades sharply when
        parallel text is scarce. We study which attention heads of a multilingual transformer matter for languages with
        under ten thousand sentence pairs. We find that a third of the heads can be removed without loss, and that the
        rest specialise in word order and morphology. Building on this, we propose a schedule that prunes heads while
        fine-tuning on back-translated text. On six language pairs it improves translation quality over strong
        baselines and halves decoding time. We release our models and an analysis of the errors that remain.""",
        "Do Language Models Know Morphology?": """Subword tokenisers split words without regard to their structure. We
        probe pretrained language models for knowledge of inflection in Finnish, Turkish and Swahili, using invented
        words that cannot have been memorised. Accuracy falls as the number of affixes grows, and depends more on the
        tokeniser than on the size of the model. A character-level adapter recovers most of the gap at little cost.
        Our results suggest that benchmarks built on English overstate how well such models generalise. We conclude
        with advice on choosing vocabularies for multilingual pretraining.""",
        "Evaluating Summaries without References": """Automatic metrics for text summarisation compare an output with
        a reference that is costly to write and often incomplete. We present a metric that generates questions from the
        source document and checks whether the summary answers them. It agrees with human judgements of faithfulness
        better than overlap metrics on news, dialogue and scientific articles. We also show that systems tuned on
        overlap learn to invent plausible details. The metric needs no training data in the target domain, and extends
        to other languages through machine translation of the questions.""",
    },
    "Tomas Okonjo": {
        "Learning to Grasp Transparent Objects": """Depth cameras fail on glass, so robots struggle to pick up bottles
        and cups. We train a grasping policy in simulation that combines polarised images with readings from a tactile
        fingertip. The policy probes an object gently before it commits to a grasp, and corrects its grip when it feels
        a slip. Transferred to a real arm without further training, it clears cluttered trays of glassware in nine
        trials out of ten. Ablations show that touch matters most for thin objects. We discuss failures, which are
        mostly caused by reflections from the gripper itself.""",
        "Footstep Planning on Loose Ground": """Legged robots that walk on sand or gravel cannot assume that a foothold
        stays where it is. We model the yielding of the ground as a disturbance and estimate it online from joint
        torques. A model predictive controller then places each step so that the robot stays balanced under the worst
        likely slip. A quadruped using the controller climbed dunes that defeated its stock software, while using less
        energy. The planner runs at five hundred hertz on the onboard computer. We also prove conditions under which
        the closed loop remains stable.""",
        "Dexterous Manipulation from Few Demonstrations": """Teaching a robot hand by teleoperation is slow, and
        reinforcement learning from scratch is slower. We combine the two: ten demonstrations seed a policy, which then
        practises alone with a reward learned from video. The hand learns to turn keys, unscrew lids and reorient
        blocks within four hours for each task. Contact sensing proves essential once the fingers hide the object from
        the camera. Compared with imitation alone, the success rate doubles on objects of unseen shape. We make the
        hardware design and the recorded trajectories available.""",
    },
    "Renata Vidal": {
        "Truthful Auctions with Budgets": """Advertisers in online auctions have budgets, which break the classical
        guarantees of second-price mechanisms. We design a mechanism in which bidding one's true value is a dominant
        strategy even when budgets are private. It obtains a constant fraction of the optimal revenue, and we show that
        no truthful mechanism can do much better. The proof reduces the problem to a fractional matching with
        supply constraints. Simulations on synthetic markets indicate that welfare is close to optimal in practice.
        We leave open the case of bidders whose values are correlated.""",
        "Fair Division of Indivisible Chores": """When tasks rather than goods are shared out, envy-free allocations
        may not exist. We consider agents with additive costs and ask for allocations that are fair up to one chore and
        also Pareto efficient. We give a polynomial algorithm for three agents, based on a market equilibrium in which
        prices are adjusted step by step. For more agents we prove hardness of a natural strengthening. The techniques
        differ from those known for goods, because raising a price can now make an agent better off. Applications
        include assigning shifts and reviewing duties.""",
        "Equilibria of Congestion Games under Learning": """Drivers who choose routes by trial and error need not reach
        a Nash equilibrium. We analyse no-regret learning in congestion games when each player sees only their own
        delay. We show that play converges at a rate independent of the number of routes, and we bound the price of
        anarchy along the way. Small tolls, computed from observed flows alone, steer the players to the social optimum.
        Lower bounds show that our rates are tight up to logarithmic factors. Experiments on road networks agree with
        the theory even when players arrive and leave.""",
    },
}


@pytest.fixture(scope="package")
def papers():
    return {name: {title: " ".join(text.split()) for title, text in own.items()} for name, own in PAPERS.items()}


@pytest.fixture(scope="package")
def researchers(make_qa, papers):
    return make_qa(
        {
            f"r{number}.md": f"# {name}\n\n" + "".join(f"## {title}\n\n{text}\n\n" for title, text in own.items())
            for number, (name, own) in enumerate(papers.items())
        }
    )
