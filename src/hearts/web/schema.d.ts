// Written by scripts/generate.py from the server's schema.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        AnalysisRequest: {
            position: string;
            names?: string[] | null;
            cards: string[];
        };
        Asker: {
            id: string;
            name: string | null;
        };
        Ban: {
            reason?: string | null;
        };
        Blocked: {
            id: string;
            name: string;
            at: number;
        };
        Blocks: {
            blocks: components["schemas"]["Blocked"][];
        };
        BotWanted: {
            level: "random" | "easy" | "casual" | "strong" | "master";
        };
        Challenge: {
            id: string;
            url: string;
            table: string;
        };
        Chat: {
            phrase?: ("hello" | "good_luck" | "well_played" | "ouch" | "thanks" | "sorry" | "one_moment" | "good_game") | null;
            text: string;
        };
        ChatMessage: {
            type: "chat";
            seat: number;
            phrase?: "hello" | "good_luck" | "well_played" | "ouch" | "thanks" | "sorry" | "one_moment" | "good_game";
            text?: string;
            at?: number;
            player?: string;
            proof?: string;
        };
        Choices: {
            rules?: components["schemas"]["HouseRules"] | null;
            clock?: (15 | 30 | 60) | null;
            pace?: ("slow" | "normal" | "fast" | "instant") | null;
            level?: ("random" | "easy" | "casual" | "strong" | "master") | null;
            hints?: boolean | null;
        };
        ClubChanges: {
            name?: string | null;
            rules?: components["schemas"]["HouseRules"] | null;
            listed?: boolean | null;
        };
        ClubGameShown: {
            id: string;
            url: string;
            name: string | null;
            season: number;
            at: number;
            counted: boolean;
            finishers: components["schemas"]["FinisherShown"][];
        };
        ClubGames: {
            games: components["schemas"]["ClubGameShown"][];
            more: boolean;
        };
        ClubInvite: {
            id: string;
            url: string;
            name: string;
            invite: string;
            link: string;
        };
        ClubJoining: {
            invite: string;
        };
        ClubList: {
            own: components["schemas"]["NamedClub"][];
            listed: components["schemas"]["ClubOnOffer"][];
        };
        ClubOfTable: {
            club: components["schemas"]["NamedClub"] | null;
            member: boolean;
            may_join: boolean;
        };
        ClubOnOffer: {
            id: string;
            url: string;
            name: string;
            members: number;
        };
        ClubRecords: {
            opponents: components["schemas"]["RecordShown"][];
        };
        ClubShown: {
            id: string;
            url: string;
            name: string;
            invite: string;
            link: string;
            listed: boolean;
            rules: {
                [key: string]: unknown;
            };
            season: number;
            role: "organiser" | "member";
            members: components["schemas"]["MemberShown"][];
            standings: components["schemas"]["SeasonPlace"][];
            tables: components["schemas"]["ClubTableShown"][];
        };
        ClubTableShown: {
            id: string;
            url: string;
            waiting: boolean;
            free_seats: number;
            players: string[];
        };
        Coaching: {
            status: "ready" | "playing" | "busy";
            costliest?: components["schemas"]["CostliestDecision"] | null;
        };
        Commitment: {
            commitment: string;
            ticket: string;
        };
        ComparedPlay: {
            number: number;
            seats: components["schemas"]["TournamentSeat"][];
            unseen: boolean;
            own_seat: number | null;
            scores: number[];
            play: components["schemas"]["SeatPlay"] | null;
        };
        CostliestDecision: {
            trick: number;
            position: string;
            hand: string[];
            on_table: string[];
            cards: string[];
            best: string[];
            given_away: number;
            theme: string;
            explanation: string;
            mentioned: string[];
        };
        CostlyTheme: {
            theme: string;
            given_away: number;
        };
        DailyComparison: {
            you: components["schemas"]["SeatPlay"];
            master: components["schemas"]["SeatPlay"];
            first_difference: number | null;
        };
        DailyCount: {
            score: number;
            players: number;
        };
        DailyResult: {
            date: string;
            score: number | null;
            par: number | null;
        };
        DailyStanding: {
            date: string;
            streak: number;
            longest_streak: number;
            attempt: "none" | "in_play" | "left" | "finished";
            table?: string | null;
            score?: number | null;
            par?: number | null;
            others?: components["schemas"]["DailyCount"][] | null;
            comparison?: components["schemas"]["DailyComparison"] | null;
            comparing: boolean;
        };
        DealComparison: {
            round: number;
            deal: number;
            direction: string;
            hands: string[][];
            seat: number;
            plays: components["schemas"]["ComparedPlay"][];
        };
        DealScore: {
            deal: number;
            points: number;
            others: number | null;
            score: number;
            missed: boolean;
        };
        DealSoFar: {
            seat: number;
            direction: "left" | "right" | "across" | "second_left" | "second_right" | "none";
            dealt: string[];
            passed: string[];
            received: string[];
            plays: components["schemas"]["LaidCard"][];
            totals: number[];
            rules: {
                [key: string]: boolean | number | string;
            };
        };
        DealtEvent: {
            type: "dealt";
            deal: number;
        };
        Error: {
            type: "error";
            code: string;
            message: string;
        };
        ExplainedCard: {
            card: string;
            cost: number;
            explanation: string;
            mentions: string[];
        };
        Export: {
            entries: components["schemas"]["Line"][];
            games: components["schemas"]["Game"][];
            format: string;
            version: number;
            player: components["schemas"]["Me"];
            created_at: number;
            seen_at: number;
            account_created_at: number | null;
            logins: number[];
            figures: {
                [key: string]: {
                    [key: string]: number;
                };
            };
        } & {
            [key: string]: unknown;
        };
        ExtraSeat: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
            asker: string;
        };
        Farewell: {
            password: string;
        };
        Finisher: {
            id: string | null;
            name: string | null;
            bot: string | null;
            program: boolean;
            total: number;
            place: number;
            chips: number;
        };
        FinisherShown: {
            id: string | null;
            name: string | null;
            place: number;
            total: number | null;
            bot: boolean;
        };
        Game: {
            number: number;
            at: number;
            table: string;
            section: "rated" | "people" | "bots";
            mark: string | null;
            stake: number;
            seat: number;
            seats: components["schemas"]["Finisher"][];
            rating: number | null;
            rating_change: number | null;
        };
        Games: {
            games: components["schemas"]["Game"][];
        };
        Guest: {
            id: string;
            name: string;
            token: string;
        };
        HeardLine: {
            player: string;
            at: number;
            phrase?: ("hello" | "good_luck" | "well_played" | "ouch" | "thanks" | "sorry" | "one_moment" | "good_game") | null;
            text?: string | null;
            proof: string;
        };
        Hint: {
            cards: string[];
            reason: string;
            code: string;
            explanation?: string | null;
            instead?: string[] | null;
            mentioned: string[];
        };
        HostAnswer: {
            asker: string;
            agree: boolean;
        };
        HouseRules: {
            target: number;
            passing: "cycle" | "left" | "none" | "no_hold";
            queen_breaks_hearts: boolean;
            points_on_first_trick: boolean;
            moon: "add" | "subtract" | "add_unless_losing";
            jack_of_diamonds: boolean;
            play_off_ties: boolean;
            shoot_the_sun: boolean;
            partners: boolean;
            players: number;
        };
        LaidCard: {
            seat: number;
            card: string;
        };
        LessonStep: {
            step: string;
            title: string;
            text: string;
            cards: string[];
        };
        Line: {
            number: number;
            at: number;
            kind: string;
            chips: number;
            balance: number;
            table: string | null;
        };
        Link: {
            id: string;
            url: string;
        };
        LinkLogin: {
            link: string;
            password: string;
            replace_guest: boolean;
        };
        LinkOwner: {
            id: string;
            name: string;
            username: string | null;
            by_operator: boolean;
            needs_password: boolean;
        };
        Lobby: {
            tables: components["schemas"]["OpenTable"][];
        };
        Login: {
            password: string;
            username: string;
            replace_guest: boolean;
        };
        MadeInvitation: {
            id: string;
            url: string;
            qr: string[];
        };
        Me: {
            id: string;
            name: string;
            username: string | null;
            chips: number;
            reserved: number;
            can_top_up: boolean;
            rating: components["schemas"]["Rating"] | null;
        };
        MemberShown: {
            id: string;
            name: string;
            role: "organiser" | "member";
            here: boolean;
        };
        Messages: {
            messages: (components["schemas"]["State"] | components["schemas"]["ChatMessage"] | components["schemas"]["Pong"])[];
        };
        Missing: {
            seat: number;
            since: number;
        };
        Moment: {
            position: string;
            deal: components["schemas"]["DealSoFar"];
            stage: "passing" | "receiving" | "opening" | "choosing" | "waiting" | "over";
            turn: number | null;
            prompt: string;
            hand: string[];
            possible: string[];
            counts: number[];
            points: number[];
            trick: components["schemas"]["LaidCard"][];
            winning: number | null;
        };
        MomentRequest: {
            position: string;
            names?: string[] | null;
            play_on: boolean;
        };
        Move: {
            deal: number;
            trick: number;
            cards: string[];
        };
        Mute: {
            reason?: string | null;
            days?: number | null;
        };
        Named: {
            id: string;
            name: string;
        };
        NamedClub: {
            id: string;
            url: string;
            name: string;
        };
        NewAccount: {
            password: string;
            username: string;
        };
        NewClub: {
            name: string;
            rules?: components["schemas"]["HouseRules"] | null;
            listed: boolean;
        };
        NewClubTable: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
            bots: number;
            level: "random" | "easy" | "casual" | "strong" | "master";
            clock?: (15 | 30 | 60) | null;
            pace: "slow" | "normal" | "fast" | "instant";
        };
        NewEntry: {
            program: boolean;
        };
        NewGuest: {
            name?: string | null;
            invitation?: string | null;
        };
        NewInvitation: {
            note?: string | null;
            days: number | null;
            uses?: number | null;
        };
        NewName: {
            name: string;
        };
        NewNotice: {
            text: string;
            hours?: number | null;
        };
        NewPassword: {
            password: string;
            new_password: string;
        };
        NewReport: {
            kind: "name" | "club" | "tournament" | "chat";
            note?: string | null;
            player: string;
            club: string;
            tournament: string;
            table: string;
            at?: number | null;
            lines: components["schemas"]["HeardLine"][];
        };
        NewTable: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
            rules?: components["schemas"]["HouseRules"] | null;
            clock?: (15 | 30 | 60) | null;
            pace?: ("slow" | "normal" | "fast" | "instant") | null;
            level?: ("random" | "easy" | "casual" | "strong" | "master") | null;
            hints?: boolean | null;
            bots: number;
            stake?: (0 | 10 | 50 | 100 | 500) | null;
            public: boolean;
        };
        NewTournament: {
            name: string;
            format: "live" | "own_pace";
            rounds?: number | null;
            deals: number;
            duplicate: boolean;
            club?: string | null;
            rules?: components["schemas"]["HouseRules"] | null;
            clock?: (15 | 30 | 60) | null;
            pace: "slow" | "normal" | "fast" | "instant";
            level: "easy" | "casual" | "strong";
            starts?: string | null;
            ends?: string | null;
            weekly: boolean;
            zone?: string | null;
        };
        Notice: {
            id: string;
            text: string;
            url?: string;
        };
        OpenTable: {
            id: string;
            url: string;
            kind: "private" | "public" | "quick";
            stake: number;
            clock: number | null;
            seats: (components["schemas"]["SeatState"] | null)[];
        };
        Options: {
            kind: "private" | "public" | "quick";
            rules: components["schemas"]["Rules"];
            stake: number;
            clock?: number | null;
            pace: "slow" | "normal" | "fast" | "instant";
            level: string;
            hints: boolean;
            origin: string;
            to_beat?: number | null;
            second_try: boolean;
            deals?: number | null;
        };
        OtherName: {
            name: string;
        };
        OtherSeeker: {
            id: string;
            name: string;
        };
        OwnTable: {
            id: string;
            url: string;
            phase: "waiting" | "passing" | "playing" | "scoring" | "over" | "closed";
        };
        OwnTables: {
            tables: components["schemas"]["OwnTable"][];
        };
        Paced: {
            pace: "slow" | "normal" | "fast" | "instant";
        };
        PassedEvent: {
            type: "passed";
            seat: number;
            by: "player" | "bot" | "clock" | "stand_in" | "table";
        };
        Password: {
            password: string;
        };
        PastedLink: {
            link: string;
        };
        People: {
            playing: number;
            waiting: number;
        };
        PlainEvent: {
            type: "exchanged" | "ended" | "closed";
        };
        PlayedCard: {
            seat: number;
            card: string;
        };
        PlayedEvent: {
            type: "played";
            seat: number;
            card: string;
            by: "player" | "bot" | "clock" | "stand_in" | "table";
        };
        PlayerProgress: {
            deals: number;
            waiting: number;
            given_away: number | null;
            margin: number | null;
            grade: components["schemas"]["ProgressGrade"] | null;
            earlier: number | null;
            trend: ("better" | "worse" | "same") | null;
            themes: components["schemas"]["CostlyTheme"][];
            history: number[];
            levels: {
                [key: string]: number;
            };
        };
        Pong: {
            type: "pong";
            now: number;
            connected: number[];
            spectators: number;
            missing: components["schemas"]["Missing"][];
            waiting_since: number | null;
            stand_in: number[];
            on_offer: number[];
            notices?: components["schemas"]["Notice"][];
        };
        PosedPuzzle: {
            id: string;
            position: string;
        };
        ProgressGrade: {
            level: string;
            at_best: string;
            at_worst: string;
        };
        PuzzleAnswer: {
            cards: string[];
        };
        PuzzleResult: {
            solved: boolean;
            best: string[];
            explanation: string;
            rating: number;
            rating_change: number | null;
            puzzle_rating: number | null;
            theme: string;
            theme_name: string;
            right: string[];
            wrong: components["schemas"]["ExplainedCard"][];
        };
        QuickMatch: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
            stake?: (0 | 10 | 50 | 100 | 500) | null;
        };
        Rating: {
            value: number;
            provisional: boolean;
            games: number;
        };
        RatingResult: {
            rating: number | null;
            change: number | null;
            notes: ("left" | "only_stand_ins" | "stand_ins" | "newcomers" | "repeated" | "limit")[];
            explanation: string;
        };
        RecordPositions: {
            names: string[];
            seat: number;
            deals: string[][];
        };
        RecordShown: {
            id: string;
            name: string;
            ahead: number;
            behind: number;
            tied: number;
        };
        Recovered: {
            recovery_code: string;
            id: string;
            name: string;
            token: string;
        };
        Recovery: {
            password: string;
            username: string;
            replace_guest: boolean;
            recovery_code: string;
        };
        RecoveryCode: {
            recovery_code: string;
        };
        Replay: {
            pace: "slow" | "normal" | "fast" | "instant";
            deal: number;
            seat: number;
            trick: number;
        };
        Result: {
            places: number[];
            chips: number[];
            mostly_bot: number[];
        };
        Review: {
            done: number;
            total: number;
            deals: {
                [key: string]: unknown;
            }[];
            costliest: {
                [key: string]: unknown;
            }[] | null;
            given_away: number | null;
            luck: number | null;
        };
        RoleWanted: {
            role: "organiser" | "member";
        };
        RoundScore: {
            round: number;
            table: string | null;
            seat: number | null;
            partner: components["schemas"]["TournamentSeat"] | null;
            open: boolean;
            score: number | null;
            missed: boolean;
            deals: components["schemas"]["DealScore"][];
        };
        Rules: {
            target: number;
            passing: "cycle" | "left" | "none" | "no_hold";
            queen_breaks_hearts: boolean;
            points_on_first_trick: boolean;
            moon: "add" | "subtract" | "add_unless_losing";
            jack_of_diamonds: boolean;
            play_off_ties: boolean;
            shoot_the_sun: boolean;
            partners: boolean;
            players: number;
        };
        RunningClock: {
            starts: number;
            ends: number;
        };
        ScoreSheet: {
            id: string;
            name: string;
            place: number;
            score: number | null;
            rounds: components["schemas"]["RoundScore"][];
        };
        ScoredEvent: {
            type: "scored";
            scores: number[];
            moon: number | null;
            sun?: true;
        };
        SeasonPlace: {
            id: string;
            name: string;
            place: number;
            score: number;
            games: number;
            wins: number;
            provisional: boolean;
        };
        SeatEvent: {
            type: "sat" | "vacated" | "away" | "back" | "trick_taken";
            seat: number;
        };
        SeatGiven: {
            seat: number | null;
        };
        SeatPair: {
            seats: [
                number,
                number
            ];
        };
        SeatPlay: {
            passed: string[];
            tricks: components["schemas"]["SeatTrick"][];
            moon: number | null;
            score: number;
        };
        SeatState: {
            id: string | null;
            name: string | null;
            bot: string | null;
            program: boolean;
            away: boolean;
            left: boolean;
            held: boolean;
            joining: string | null;
            asker: components["schemas"]["Asker"] | null;
            promised?: boolean;
        };
        SeatTrick: {
            leader: number;
            cards: string[];
            card: string;
            taker: number;
            points: number;
            total: number;
        };
        SeatWanted: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
            seat?: number | null;
            program: boolean;
        };
        Seated: {
            id: string;
            url: string;
            seat: number | null;
        };
        SecretLink: {
            url: string;
            expires: number;
            qr: string[];
        };
        Seek: {
            accept: boolean;
        };
        Seeking: {
            playing: number;
            waiting: number;
            status: "waiting" | "offered" | "accepted" | "ready" | "missed";
            others: components["schemas"]["OtherSeeker"][];
            seconds: number | null;
        };
        Sitting: {
            randomness?: string | null;
            commitment?: string | null;
            ticket?: string | null;
        };
        State: {
            type: "state";
            id: string;
            deal: number;
            scores: number[][];
            moons: (number | null)[];
            totals: number[];
            result: components["schemas"]["Result"] | null;
            seats: (components["schemas"]["SeatState"] | null)[];
            host: number | null;
            absent_host: number | null;
            options: components["schemas"]["Options"];
            rated: boolean;
            commitment: string;
            next: string | null;
            tricks?: number;
            opening_card?: string;
            pairs?: number[][];
            extra_asker?: components["schemas"]["Asker"];
            direction: ("left" | "right" | "across" | "second_left" | "second_right" | "none") | null;
            turn: number | null;
            choosing: number[];
            plays: components["schemas"]["PlayedCard"][];
            takers: number[];
            winning: number | null;
            hearts_broken: boolean;
            taken: string[][];
            points: number[];
            seq: number;
            phase: "waiting" | "passing" | "playing" | "scoring" | "over" | "closed";
            trick: number;
            clock: components["schemas"]["RunningClock"] | null;
            resumes: number | null;
            stood_in: number[][];
            preparing: boolean;
            less_search: boolean;
            events: components["schemas"]["StateEvent"][];
            seat: number | null;
            hand: string[];
            passed: string[];
            received: string[];
            legal: string[];
            barred: string | null;
            joining: number | null;
            asking: number | null;
            former_seat: number | null;
            removed: boolean;
            code: string | null;
            can: string[];
        };
        StateEvent: components["schemas"]["SeatEvent"] | components["schemas"]["DealtEvent"] | components["schemas"]["PassedEvent"] | components["schemas"]["PlayedEvent"] | components["schemas"]["ScoredEvent"] | components["schemas"]["PlainEvent"];
        Statement: {
            entries: components["schemas"]["Line"][];
        };
        Tournament: {
            id: string;
            url: string;
            name: string;
            format: "live" | "own_pace";
            duplicate: boolean;
            challenge: boolean;
            phase: "waiting" | "playing" | "over";
            round: number;
            rounds: number;
            deals: number;
            starts: number | null;
            ends: number | null;
            weekly: boolean;
            series: string;
            zone: string;
            entrants: number;
            version: number;
            now: number;
            paused: boolean;
            next_round_at: number | null;
            status: ("in" | "absent" | "withdrawn" | "removed") | null;
            table: string | null;
            rules: {
                [key: string]: unknown;
            };
            clock: number | null;
            pace: string;
            level: string;
            organiser: components["schemas"]["Named"] | null;
            club: components["schemas"]["Named"] | null;
            is_organiser: boolean;
            next: string | null;
            standings: components["schemas"]["TournamentStanding"][];
            tables: components["schemas"]["TournamentTable"][];
        };
        TournamentAtTable: {
            id: string;
            url: string;
            version: number;
            now: number;
            phase: "waiting" | "playing" | "over";
            round: number;
            paused: boolean;
            next_round_at: number | null;
            status: ("in" | "absent" | "withdrawn" | "removed") | null;
            table: string | null;
            table_round: number;
            rounds: number;
        };
        TournamentChanges: {
            name?: string | null;
            starts?: string | null;
            ends?: string | null;
            weekly?: boolean | null;
        };
        TournamentRound: {
            round: number;
            tables: components["schemas"]["TournamentTable"][];
        };
        TournamentSeat: {
            id: string | null;
            name: string | null;
            bot: string | null;
        };
        TournamentStanding: {
            id: string;
            name: string;
            place: number;
            score: number | null;
            rounds: number[];
            played: number;
            status: "in" | "absent" | "withdrawn" | "removed";
            program: boolean;
        };
        TournamentStatus: {
            id: string;
            url: string;
            version: number;
            now: number;
            phase: "waiting" | "playing" | "over";
            round: number;
            paused: boolean;
            next_round_at: number | null;
            status: ("in" | "absent" | "withdrawn" | "removed") | null;
            table: string | null;
        };
        TournamentSummary: {
            id: string;
            url: string;
            name: string;
            format: "live" | "own_pace";
            duplicate: boolean;
            challenge: boolean;
            phase: "waiting" | "playing" | "over";
            round: number;
            rounds: number;
            deals: number;
            starts: number | null;
            ends: number | null;
            weekly: boolean;
            series: string;
            zone: string;
            entrants: number;
        };
        TournamentTable: {
            id: string;
            number: number;
            seats: components["schemas"]["TournamentSeat"][];
            deals_done: number;
            finished: boolean;
            open: boolean;
        };
        Tournaments: {
            tournaments: components["schemas"]["TournamentSummary"][];
        };
        Valuation: {
            choices: components["schemas"]["WordedMove"][];
            explanation: string;
        };
        WordedMove: {
            cards: string[];
            expected: number;
            cost: number;
            noise: number;
            explanation: string;
            mentions: string[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
